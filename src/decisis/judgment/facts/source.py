"""The facts before masking: tidied, with their defendants, and without earlier convictions."""

from dataclasses import dataclass

from decisis.corpus.records import Case, Document
from decisis.judgment.facts.defendants import as_written, named, narrow
from decisis.languages.findings import Defendant
from decisis.languages.zh.attribution import Clause
from decisis.languages.zh.convictions import find_convictions, with_recent_releases
from decisis.languages.zh.defendants import find_defendants
from decisis.languages.zh.statements import tells_of_accomplice
from decisis.text.normalising import Normalised, Span, mask
from decisis.text.rewriting import rewrite, tidy


@dataclass(frozen=True, slots=True)
class Source:
    """For the readers that need names and places."""

    text: str
    edits: list[Normalised]  # the rewritings that made `text`, last first
    accused: list[Defendant]
    chosen: Defendant | None
    others: list[Span]  # the passages that do not concern `chosen`
    own: list[Clause]  # whose subject is `chosen`, if there are other defendants

    def own_text(self) -> str:
        """With the passages about others blanked out, which keeps the offsets."""
        return mask(self.text, self.others, "。") if self.others else self.text


def read_source(document: Document, name: str | None) -> Source:
    """Without a `name`, a record that lists exactly one defendant is about that person."""
    listed = document.defendants if isinstance(document, Case) else ()
    known = [written for each in (name or "", *listed) if (written := as_written(each))]
    edits = tidy(document.text)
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
    return Source(text, edits, accused, chosen, others, own)
