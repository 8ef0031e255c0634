"""A case as the default method reads it: anonymous, with its amounts and circumstances."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from decisis.corpus.records import Document
from decisis.judgment.facts.masking import anonymise, find_identities
from decisis.judgment.facts.source import Source, read_source
from decisis.judgment.hyperparameters import Asking
from decisis.languages.findings import Circumstance, Quantity
from decisis.languages.zh.adding import Amount
from decisis.languages.zh.ages import Age, age_group, find_age
from decisis.languages.zh.circumstances import find_circumstances
from decisis.languages.zh.dates import Period, find_offence_date, is_unrelated_year
from decisis.languages.zh.defendants import accuses_company, is_company
from decisis.languages.zh.harm import Victims, find_harm
from decisis.languages.zh.provinces import find_province
from decisis.languages.zh.quantities import classify_sums, scan_quantities
from decisis.languages.zh.recommendations import Recommendation, find_recommendation
from decisis.languages.zh.registers import is_prosecution
from decisis.languages.zh.totals import AMOUNT_NAMES, by_name, reckon_amounts
from decisis.text.normalising import Normalised, Span
from decisis.text.rewriting import span_before

AMOUNTS = {name: unit for (unit, _), name in AMOUNT_NAMES.items()}
"""The unit of each total that bears on the sentence. More of one never lowers it."""

_YEAR = re.compile("(?:19|20)[0-9]{2}(?= ?年|[-./][01]?[0-9][-./])")


@dataclass(frozen=True)
class Facts:
    """Offsets are into the masked `text`; `original` turns them into offsets of the text given.

    The properties are read when they are first asked for. A charge needs none of them.
    """

    text: str
    edits: list[Normalised]  # the rewritings that made `text`, last first
    scanned: list[Quantity]  # the `quantities`, before the sums are classified
    defendants: list[str]
    defendant: str | None  # the one whom these facts were narrowed to
    background: str  # among several defendants, the masked clauses that are not about that one
    source: Source

    def original(self, start: int, end: int) -> Span:
        return span_before(self.edits, start, end)

    @property
    def own_acts(self) -> list[Span]:
        """Among several defendants, the acts that are told of this one and not of all."""
        if not self.source.own:
            return []
        everyone = len(self.defendants)
        acts = (c for c in self.source.own if len(c.subjects) < everyone and not c.aftermath)
        return [self._from_source.span(clause.start, clause.end) for clause in acts]

    @cached_property
    def quantities(self) -> list[Quantity]:
        return classify_sums(self.text, self.scanned)

    @cached_property
    def totals(self) -> dict[str, Amount]:
        """By the names in AMOUNTS."""
        return by_name(reckon_amounts(self.text, self.quantities, bool(self.source.others)))

    @cached_property
    def mentions(self) -> list[Circumstance]:
        # Only the reader of ages can tell whose age a wording gives.
        found = find_circumstances(Normalised(self.text))
        found = [mention for mention in found if mention.name not in ("minor", "elderly")]
        if (age := self._age) and (name := age_group(age.least, age.most)):
            found.append(Circumstance(name, True, *self._from_source.span(age.start, age.end)))
        return found

    @cached_property
    def circumstances(self) -> dict[str, bool]:
        """Whether each applies. The last mention decides, as a finding follows the plea."""
        return {mention.name: mention.present for mention in self.mentions}

    @cached_property
    def recommendation(self) -> Recommendation | None:
        name = self.defendant
        if "建议" not in self.source.text or (name and is_company(name)):
            return None  # any term that is recommended for a company is for its officers
        others = [other for other in self.defendants if other != name]
        if not (advice := find_recommendation(self.source.own_text(), name, others)):
            return None
        start, end = self._from_source.span(advice.start, advice.end)
        # Among several defendants, it is not known to be the one that this answer is about.
        agreed = advice.agreed and (bool(name) or len(others) < 2)
        return replace(advice, start=start, end=end, agreed=agreed)

    @cached_property
    def year(self) -> int | None:
        """The latest that is mentioned."""
        return int(max(years)) if (years := _YEAR.findall(self.text)) else None

    @cached_property
    def amounts(self) -> dict[str, float]:
        return {name: total.value for name, total in self.totals.items()}

    @cached_property
    def formal(self) -> bool:
        """Whether a court or a prosecutor wrote it."""
        return is_prosecution(self.source.text)

    @property
    def full_account(self) -> bool:
        """Whether these are formal facts, and long enough to be all that there is to know."""
        return self.formal and len(self.text) >= Asking.full_account

    @cached_property
    def day(self) -> date | None:
        """When the last act was committed: the start of a month or year that is given alone.

        If no date is tied to the act, the latest year that is mentioned stands in, but no birth.
        """
        if self._period:
            return self._period.first
        if not self.year or self.year > date.today().year:
            return None
        return None if is_unrelated_year(self.source.text, self.year) else date(self.year, 1, 1)

    @property
    def probation_recommended(self) -> bool:
        return bool(self.recommendation and self.recommendation.probation)

    @cached_property
    def province(self) -> str | None:
        return find_province(self.source.text)

    @property
    def age(self) -> tuple[int, int] | None:
        """The least and the greatest age at the offence, with 0 and OLDEST for open ends."""
        return (self._age.least, self._age.most) if self._age else None

    @cached_property
    def company_accused(self) -> bool:
        """Whether a company is accused, alone or beside people."""
        return accuses_company(self.source.text)

    @property
    def company(self) -> bool:
        """Whether the one being judged is a company."""
        if self.defendant:
            return is_company(self.defendant)
        people = "被告人" in self.source.text or not all(map(is_company, self.defendants))
        return not people and self.company_accused

    @property
    def harm(self) -> dict[str, int]:
        """The number of victims, under "deaths" and "serious_injuries", where there are any."""
        return {kind: victims.count for kind, victims in self._victims.items()}

    def spans(self, name: str) -> list[Span]:
        """Where the text as given tells the "day", the "age", or a kind of `harm`."""
        if name in ("day", "age"):
            found = self._period if name == "day" else self._age
            spans = [(found.start, found.end)] if found else []
        else:
            spans = self._victims[name].spans if name in self._victims else []
        return [span_before(self.source.edits, *span) for span in spans]

    @cached_property
    def _from_source(self) -> Normalised:
        """Its `span` turns offsets of the source into those of the masked text."""
        masking = self.edits[0]
        starts = [start for start, _ in masking.originals]
        ends = [end for _, end in masking.originals]
        return Normalised("", starts, ends, list(zip(masking.starts, masking.ends, strict=True)))

    @cached_property
    def _age(self) -> Age | None:
        return find_age(self.source.text, self.source.accused, self.source.chosen)

    @cached_property
    def _period(self) -> Period | None:
        return find_offence_date(self.source.own_text())

    @cached_property
    def _victims(self) -> dict[str, Victims]:
        return find_harm(self.source.own_text(), self.source.accused)


def read_facts(documents: Sequence[Document], defendant: str | None = None) -> list[Facts]:
    """Given a `defendant` whom the facts name, only what concerns that person is read.

    Each step runs over all the texts before the next starts, so its tables stay in the CPU's cache.
    """
    sources = [read_source(document, defendant) for document in documents]
    identities = [find_identities(source.text, source.accused) for source in sources]
    masked = [anonymise(s.text, own, s.others) for s, own in zip(sources, identities, strict=True)]
    scanned = [scan_quantities(each.text, brief=True) for each in masked]
    return list(map(_facts, sources, identities, masked, scanned))


def _facts(
    source: Source, identities: set[Span], masked: Normalised, scanned: list[Quantity]
) -> Facts:
    return Facts(
        text=masked.text,
        edits=[masked, *source.edits],
        scanned=scanned,
        defendants=[defendant.name for defendant in source.accused],
        defendant=source.chosen.name if source.chosen else None,
        background=_background(source, identities),
        source=source,
    )


def _background(source: Source, identities: set[Span]) -> str:
    """Empty where the others share no episode with this defendant, and so say nothing of them."""
    if all(len(clause.involved) < 2 for clause in source.own):
        return ""
    own = [(clause.start, clause.end) for clause in source.own]
    return anonymise(source.text, identities, own).text
