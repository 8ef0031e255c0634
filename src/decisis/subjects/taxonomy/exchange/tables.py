"""A vocabulary as a CSV file or workbook, with a row for each subject. Annif's CSV is one."""

import re
from pathlib import Path
from typing import Any

from decisis.corpus.formats import Layout
from decisis.corpus.reading.cells import is_missing, parse_list, parse_text
from decisis.corpus.reading.tables import read_table
from decisis.corpus.writing import outputs
from decisis.errors import InputError
from decisis.progress import log
from decisis.subjects.taxonomy.exchange.concepts import NO_LANGUAGE, Concept, wordings
from decisis.subjects.taxonomy.mistakes import TaxonomyError
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.labels import label_key

KEPT = (
    "id",
    "uri",
    "notation",
    "broader",
    "synonyms",
    "note",
    "translations",
    "provisions",
    "formerly",
)
_HEADERS = {
    "name": "name label preflabel pref_label term subject heading",
    "synonyms": "synonyms synonym altlabel altlabels alt_label alt_labels",
    "note": "note notes scope_note scopenote definition description",
    "broader": "broader broader_id broader_term broader_terms parent parents parent_id",
    **{name: name for name in ("id", "uri", "notation", "provisions", "formerly")},
}
_FIELDS = {header: name for name, headers in _HEADERS.items() for header in headers.split()}
_IN_LANGUAGES = ("name", "synonyms", "note")
_TAGGED = re.compile(r"(.+?)[_@]([a-z]{2,3}(?:_[a-z]{2,4})?)")  # as in label_fi or name@en-GB
_MARKS_HEADER = (*_HEADERS["name"].split(), "id", "uri")


def read_concepts(path: Path, data: bytes) -> list[Concept]:
    """Rows with one id and name are one subject, as where each row gives one broader term."""
    concepts: dict[object, Concept] = {}
    columns: dict[str, tuple[str, str] | None] = {}
    try:
        for place, row in read_table(Layout(_MARKS_HEADER, frozenset(_FIELDS), None, str(path))):
            if isinstance(row, InputError):
                raise InputError(row.problem.at(place))
            columns |= {column: _field(column) for column in row if column not in columns}
            if not any(found and found[0] == "name" for found in columns.values()):
                cause = f'no "name" column (found: {", ".join(list(row)[:12])}). Add a header row.'
                raise TaxonomyError(f"{path}: {cause}", "missing-column")
            cells = {found: row[c] for c in row if (found := columns[c]) and not is_missing(row[c])}
            if concept := _concept(place, cells):
                _add(concepts, concept)
    except InputError as error:
        raise TaxonomyError(error.problem) from None
    if unknown := [column for column, found in columns.items() if column and not found]:
        log.warning("%s: left out the unknown columns %s.", path, ", ".join(unknown))
    return list(concepts.values())


def _field(column: str) -> tuple[str, str] | None:
    """What a column holds, and in which language."""
    if column in _FIELDS:
        return _FIELDS[column], NO_LANGUAGE
    if (tagged := _TAGGED.fullmatch(column)) and _FIELDS.get(tagged[1]) in _IN_LANGUAGES:
        return _FIELDS[tagged[1]], tagged[2].replace("_", "-")
    return None


def _concept(place: str, cells: dict[tuple[str, str], Any]) -> Concept | None:
    def text(value: Any) -> str:
        return " ".join(parse_text(value).split())

    def by_language(name: str, parse: Any) -> dict[str, Any]:
        return {tag: parse(value) for (field, tag), value in cells.items() if field == name}

    try:
        for value in cells.values():
            if isinstance(value, InputError):
                raise value
        single: dict[str, Any] = {
            n: by_language(n, text).get(NO_LANGUAGE) for n in ("id", "uri", "notation")
        }
        lists = {
            name: by_language(name, parse_list).get(NO_LANGUAGE, [])
            for name in ("broader", "provisions", "formerly")
        }
        concept = Concept(
            place,
            by_language("name", text),
            synonyms=by_language("synonyms", parse_list),
            notes=by_language("note", text),
            **single,
            **lists,
        )
    except InputError as error:
        raise InputError(error.problem.at(place)) from None
    concept.uri = concept.uri and concept.uri.strip("<>")
    if not concept.names and cells and not concept.uri:  # a bare URI is deprecated, for Annif
        raise InputError(f"{place}: there is no name. Fill it in or remove the row.", "bad-value")
    return concept if concept.names else None


def _add(concepts: dict[object, Concept], concept: Concept) -> None:
    identity = concept.id or concept.uri or tuple(concept.broader)
    first = concepts.setdefault((identity, *map(label_key, concept.names.values())), concept)
    if first is not concept:
        first.broader += concept.broader
        first.provisions += concept.provisions
        first.formerly += concept.formerly
        first.notes = concept.notes | first.notes
        for language, synonyms in concept.synonyms.items():
            first.synonyms[language] = [*dict.fromkeys(first.synonyms.get(language, []) + synonyms)]


def write(taxonomy: Taxonomy, target: Path) -> None:
    rows = []
    for subject in taxonomy.labels:
        row: dict[str, Any] = {"id": subject.id}
        for language, wording in wordings(subject, taxonomy).items():
            end = f"_{language}" if language else ""
            row[f"label{end}" if language else "name"] = wording.name
            row |= {f"synonyms{end}": wording.synonyms, f"note{end}": wording.note}
        row["broader"] = [parent.id for parent in taxonomy.parents(subject)]
        row |= subject.model_dump(include={"uri", "notation", "provisions", "formerly"})
        rows.append({column: value for column, value in row.items() if value})
    outputs.write(rows, target)
