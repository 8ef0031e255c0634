"""A drafted taxonomy, and the notes for its editor that are saved with it."""

from dataclasses import dataclass

from decisis.files import PathLike
from decisis.subjects.taxonomy.file import write_taxonomy
from decisis.subjects.taxonomy.schema import Taxonomy

PREFACE = """\
A draft for you to edit. Check it against the archive to see the effect of each change.

To rename a label, change its name and keep its id.
To merge two, move one's phrases to the other, list its id under "formerly" there, and delete it.
A label can also have patterns, filter terms, and "other: true" for when nothing specific fits:

- id: duty-of-care
  name: Duty of care
  formerly: [careless-driving]
  phrases: [Duty of care, Tort – Negligence]
  patterns: ['negligen(t|ce) driving']
  filter:
    expressions: [reasonably foreseeable]
    references: [section 2 of the Occupiers' Liability Act 1957]"""

TEXTS_PREFACE = """\
A draft for you to edit. Each label is a cluster of similar documents, named by its commonest
distinctive words. A model finds a label by its name and synonyms, so keep those that fit.

To rename a label, change its name and keep its id. Delete a label that is no subject.
To put a label under another, give that one's id as "broader"."""


@dataclass(frozen=True)
class Draft:
    """`matched` of the `documents` get a label; `phrased` of them have a subject phrase.

    A draft `from_texts` has no rules, and so matches none.
    """

    taxonomy: Taxonomy
    comments: dict[str, str]
    documents: int
    phrased: int
    matched: int
    from_texts: bool = False

    def save(self, path: PathLike) -> None:
        write_taxonomy(
            self.taxonomy, path, TEXTS_PREFACE if self.from_texts else PREFACE, self.comments
        )
