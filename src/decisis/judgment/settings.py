"""How a judgment model is trained and asked."""

import datetime
import re
import unicodedata
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import Field, NonNegativeFloat, field_validator, model_validator

from decisis.judgment.networks.settings import NetworkName, NetworkSettings
from decisis.learning.settings import Settings
from decisis.text.dates import date_parts

MethodName = Literal["default", "svm", NetworkName]
PAPER_PROTOCOL = {"min_count": 100, "epochs": 16, "patience": 0}


class JudgmentSettings(NetworkSettings):
    method: MethodName = Field(
        "default", description=f"The method to train: {', '.join(get_args(MethodName))}."
    )
    min_count: int | None = Field(
        None,
        ge=1,
        description="Keep only first-instance cases with one article and one charge, "
        "each of which this many training cases have.",
    )
    protocol: Literal["paper"] | None = Field(
        None, description="paper: a minimum count of 100, 16 epochs and the final model."
    )
    network: bool | None = Field(
        False,
        description="Also train MPBFN-WCA, and blend it into the default method if it helps. "
        "It needs PyTorch.",
    )

    @model_validator(mode="before")
    @classmethod
    def _follow_protocol(cls, values: dict[str, Any]) -> dict[str, Any]:
        return PAPER_PROTOCOL | values if values.get("protocol") == "paper" else values


class CaseOptions(Settings):
    """What may be asked about a case. None names a file, so a service can take them all."""

    explain: bool = Field(False, description="Show the passages behind the answer.")
    defendant: str | None = Field(None, description="Predict for this one of several defendants.")
    charges: tuple[str, ...] = Field((), description="Suppose a conviction on this charge.")
    amounts: dict[str, NonNegativeFloat] = Field(
        {}, description="Suppose this amount, such as money=50000 or drugs=12.5."
    )
    drug: str | None = Field(
        None, description="The drug, such as 大麻. Read from the facts unless given; else heroin."
    )
    circumstances: dict[str, bool] = Field(
        {}, description="Suppose this circumstance, such as surrender=yes or recidivism=no."
    )
    date: datetime.date | None = Field(
        None, description="The day of the offence, as 2019-05-06. Read from the facts unless given."
    )
    province: str | None = Field(
        None, description="The province of the offence. Read from the facts unless given."
    )
    age: int | None = Field(
        None, ge=0, le=120, description="The defendant's age at the offence, in full years."
    )
    precedents: int = Field(3, ge=0, le=50, description="Similar cases to take from the index.")

    @property
    def changes_the_facts(self) -> bool:
        return bool(self.amounts or self.circumstances or self.drug)

    @field_validator("date", mode="before")
    @classmethod
    def _read_date(cls, given: Any) -> Any:
        """2019/5/6 and 2019年5月6日 too. A month or a year alone counts from its start."""
        if given is None or isinstance(given, datetime.date):
            return given
        year, month, day = [*date_parts(given), 1, 1][:3]
        return datetime.date(year, month, day)

    @field_validator("amounts", mode="before")
    @classmethod
    def _read_numerals(cls, given: Any) -> Any:
        """5万 and 50,000 are numbers too, and so are 50万元 and 2公斤 where the unit fits."""
        from decisis.judgment.facts.reading import AMOUNTS
        from decisis.languages.zh.numerals import NUMBER, number_value
        from decisis.languages.zh.quantities import find_quantities

        def read(name: str, value: Any) -> Any:
            text = unicodedata.normalize("NFKC", value) if isinstance(value, str) else ""
            if re.fullmatch(NUMBER, text):
                return float(number_value(text))
            whole = (0, len(text), AMOUNTS.get(name))
            found = (q.value for q in find_quantities(text) if (q.start, q.end, q.unit) == whole)
            return next(found, value)

        return {k: read(k, v) for k, v in given.items()} if isinstance(given, dict) else given


class JudgmentOptions(CaseOptions):
    law: bool = Field(
        True, description="Keep the answers of the paper's models to the law, which it did not."
    )
    ranges: Path | None = Field(
        None, description="Statutory ranges that replace the built-in ones."
    )
    provinces: Path | None = Field(None, description="Provinces' own figures for the tiers.")
    statute: Path | None = Field(None, description="The law by article, to show each one's text.")
    index: Path | None = Field(None, description="An index of decided cases, to show similar ones.")
