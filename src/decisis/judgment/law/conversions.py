"""Facts under which the law punishes one offence as another, as theft becomes robbery by force."""

from dataclasses import dataclass
from functools import cache
from math import inf

from decisis.judgment.law.conditions import Conditions, parse_conditions
from decisis.judgment.law.conduct import Inquiry
from decisis.judgment.law.table_rows import TABLES, grouped, read_rows


@dataclass(frozen=True, slots=True)
class Conversion:
    offence: str
    when: Conditions  # whose figure may be of the age
    becomes: str
    source: str


def conversion_of(offence: str, inquiry: Inquiry, age: int | None) -> Conversion | None:
    """A defendant of unknown `age` is an adult."""
    values = {**inquiry.amounts, "age": inf if age is None else age}
    for row in conversions().get(offence, ()):
        figure = row.when.figure
        if figure and not figure.admits(values.get(figure.amount, 0)):
            continue
        if inquiry.meets(row.when.circumstances):
            return row
    return None


@cache
def conversions() -> dict[str, list[Conversion]]:
    def parse(row: dict[str, str]) -> Conversion:
        when = parse_conditions(row["when"])
        return Conversion(row["offence"], when, row["becomes"], row["source"])

    return grouped((row.offence, row) for row in read_rows(TABLES / "conversions.csv", parse))
