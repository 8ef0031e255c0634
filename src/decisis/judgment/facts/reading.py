"""A case as the default method reads it: anonymous, with its amounts and circumstances."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from decisis.corpus.records import Case, Document
from decisis.judgment.facts.defendants import as_written, named, narrow
from decisis.judgment.facts.masking import anonymise
from decisis.judgment.hyperparameters import Asking
from decisis.languages.findings import Circumstance, Defendant, Quantity
from decisis.languages.zh.adding import Amount
from decisis.languages.zh.ages import ADULT, ELDERLY, Age, find_age
from decisis.languages.zh.attribution import Clause
from decisis.languages.zh.circumstances import find_circumstances
from decisis.languages.zh.convictions import find_convictions, with_recent_releases
from decisis.languages.zh.dates import Period, find_offence_date, is_unrelated_year
from decisis.languages.zh.defendants import accuses_company, find_defendants, is_company
from decisis.languages.zh.harm import Victims, find_harm
from decisis.languages.zh.name_digits import run_on_names
from decisis.languages.zh.people import find_ethnicities, find_names
from decisis.languages.zh.places import find_places
from decisis.languages.zh.provinces import find_province
from decisis.languages.zh.quantities import find_quantities
from decisis.languages.zh.recommendations import Recommendation, find_recommendation
from decisis.languages.zh.registers import is_prosecution
from decisis.languages.zh.statements import tells_of_accomplice
from decisis.languages.zh.totals import AMOUNT_NAMES, by_name, reckon_amounts
from decisis.text.normalising import Normalised, Span, mask
from decisis.text.rewriting import rewrite, span_before, tidy

AMOUNTS = {name: unit for (unit, _), name in AMOUNT_NAMES.items()}
"""The unit of each total that bears on the sentence. More of one never lowers it."""

_YEAR = re.compile("(?:19|20)[0-9]{2}(?= ?年|[-./][01]?[0-9][-./])")


@dataclass(frozen=True, slots=True)
class Source:
    """The facts before masking, for the readers that need names and places."""

    edits: list[Normalised]  # the rewritings that made `text`, last first
    accused: list[Defendant]
    chosen: Defendant | None
    others: list[Span]  # the passages that do not concern `chosen`
    own: list[Clause]  # whose subject is `chosen`, if there are other defendants

    @property
    def text(self) -> str:
        return self.edits[0].text

    def own_text(self) -> str:
        """With the passages about others blanked out, which keeps the offsets."""
        return mask(self.text, self.others, "。")


@dataclass(frozen=True)
class Facts:
    """Offsets are into the masked `text`; `original` turns them into offsets of the text given.

    The properties are read when they are first asked for.
    """

    text: str
    edits: list[Normalised]  # the rewritings that made `text`, last first
    quantities: list[Quantity]
    totals: dict[str, Amount]  # by the names in AMOUNTS
    mentions: list[Circumstance]
    circumstances: dict[str, bool]  # whether each one that is mentioned applies
    recommendation: Recommendation | None
    year: int | None  # the latest that is mentioned
    defendants: list[str]
    defendant: str | None  # the one whom these facts were narrowed to
    background: str  # among several defendants, the masked clauses that are not about that one
    source: Source
    stated_age: Age | None  # with offsets into `source`

    def original(self, start: int, end: int) -> Span:
        return span_before(self.edits, start, end)

    @property
    def own_acts(self) -> list[Span]:
        """Among several defendants, the acts that are told of this one and not of all."""
        if not self.source.own:
            return []
        masking, everyone = _undone(self.edits[0]), len(self.defendants)
        acts = (c for c in self.source.own if len(c.subjects) < everyone and not c.aftermath)
        return [masking.span(clause.start, clause.end) for clause in acts]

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

    @property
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
        return (self.stated_age.least, self.stated_age.most) if self.stated_age else None

    @property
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
            found = self._period if name == "day" else self.stated_age
            spans = [(found.start, found.end)] if found else []
        else:
            spans = self._victims[name].spans if name in self._victims else []
        return [span_before(self.source.edits, *span) for span in spans]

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
    tidied = [tidy(document.text) for document in documents]
    sources = [_source(d, steps, defendant) for d, steps in zip(documents, tidied, strict=True)]
    texts = [source.text for source in sources]
    names, places = list(map(find_names, texts)), list(map(find_places, texts))
    identities = list(map(_identities, sources, names, places))
    edits = list(map(_masked, sources, identities))
    texts = [steps[0].text for steps in edits]
    normalised = list(map(Normalised, texts))
    quantities = [find_quantities(text, brief=True) for text in normalised]
    narrowed = [bool(source.others) for source in sources]
    totals = list(map(reckon_amounts, texts, quantities, narrowed))
    mentions = list(map(find_circumstances, normalised))
    return list(map(_facts, sources, identities, edits, quantities, totals, mentions))


def _source(document: Document, edits: list[Normalised], name: str | None) -> Source:
    """Without a `name`, a record that lists exactly one defendant is about that person."""
    listed = document.defendants if isinstance(document, Case) else ()
    known = [written for each in (name or "", *listed) if (written := as_written(each))]
    text = edits[0].text
    accused = find_defendants(Normalised(text), known)
    if convictions := find_convictions(text, accused):
        edits = [rewrite(text, with_recent_releases(text, convictions)), *edits]
        text = edits[0].text
        accused = find_defendants(Normalised(text), known)
    asked = name or (listed[0] if len(listed) == 1 else "")
    chosen = named(as_written(asked), accused)
    others, own = narrow(text, chosen.name, accused) if chosen and len(accused) > 1 else ([], [])
    if len(accused) == 1 and tells_of_accomplice(text):  # whose circumstances are left out
        others = narrow(text, accused[0].name, accused)[0]
    return Source(edits, accused, chosen, others, own)


def _identities(source: Source, names: list[Span], places: list[Span]) -> set[Span]:
    masked = {*names, *places, *run_on_names(source.text)}
    return masked.union(*[each.mentions for each in source.accused])


def _masked(source: Source, identities: set[Span]) -> list[Normalised]:
    """The rewritings from the text as given to the one that is read, last first."""
    text = source.text
    return [anonymise(text, identities, find_ethnicities(text) + source.others), *source.edits]


def _background(source: Source, identities: set[Span]) -> str:
    """Empty where the others share no episode with this defendant, and so say nothing of them."""
    if all(len(clause.involved) < 2 for clause in source.own):
        return ""
    own = [(clause.start, clause.end) for clause in source.own]
    return anonymise(source.text, identities, find_ethnicities(source.text) + own).text


def _facts(
    source: Source,
    identities: set[Span],
    edits: list[Normalised],
    quantities: list[Quantity],
    totals: dict[tuple[str, str], Amount],
    mentions: list[Circumstance],
) -> Facts:
    text, masking = edits[0].text, edits[: -len(source.edits)]
    age = find_age(source.text, source.accused, source.chosen)
    # Only the reader of ages can tell whose age a wording gives.
    mentions = [mention for mention in mentions if mention.name not in ("minor", "elderly")]
    if age and (age.most < ADULT or age.least >= ELDERLY):
        name = "minor" if age.most < ADULT else "elderly"
        mentions.append(Circumstance(name, True, *_after(masking, age.start, age.end)))
    return Facts(
        text=text,
        edits=edits,
        quantities=quantities,
        totals=by_name(totals),
        mentions=mentions,
        # The last mention decides, since a court's finding follows the plea that it answers.
        circumstances={mention.name: mention.present for mention in mentions},
        recommendation=_recommendation(source, masking) if "建议" in source.text else None,
        year=int(max(years)) if (years := _YEAR.findall(text)) else None,
        defendants=[defendant.name for defendant in source.accused],
        defendant=source.chosen.name if source.chosen else None,
        background=_background(source, identities),
        source=source,
        stated_age=age,
    )


def _recommendation(source: Source, masking: list[Normalised]) -> Recommendation | None:
    name = source.chosen.name if source.chosen else None
    if name and is_company(name):
        return None  # any term that is recommended is for its officers
    others = [each.name for each in source.accused if each.name != name]
    if not (advice := find_recommendation(source.own_text(), name, others)):
        return None
    start, end = _after(masking, advice.start, advice.end)
    # Among several defendants, it is not known to be the one that this answer is about.
    return replace(
        advice, start=start, end=end, agreed=advice.agreed and (bool(name) or len(others) < 2)
    )


def _after(edits: list[Normalised], start: int, end: int) -> Span:
    """Where a span of the text before `edits` stands after them."""
    for edit in reversed(edits):
        start, end = _undone(edit).span(start, end)
    return start, end


def _undone(edit: Normalised) -> Normalised:
    """With the offsets of `edit` mapped the other way."""
    starts, ends = [span[0] for span in edit.originals], [span[1] for span in edit.originals]
    return Normalised("", starts, ends, list(zip(edit.starts, edit.ends, strict=True)))
