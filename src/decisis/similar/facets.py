"""Filtering and counting documents by label, area, provision, court and date, in memory."""

import re
import sys
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from decisis.corpus.reading.cases import article_name
from decisis.references.finding import reference_features
from decisis.similar.acts import Acts, home_jurisdiction
from decisis.similar.analysis import narrowest_provisions
from decisis.similar.dates import day_number
from decisis.similar.entries import CRIMINAL_LAW, Filter, Kind
from decisis.similar.file import IndexFile, as_integers, facet_key
from decisis.similar.full_text import Phrase

Mask = NDArray[np.bool_]  # by document number
_ARTICLE = re.compile(r"(?i:art(?:icle|\.)? ?)?(?P<number>\d+(?:-\d)?)|第.+条(?:之.)?|\d+条?之.")
_TAGGED = "SELECT document AS n FROM tags JOIN facets ON facet = number WHERE kind = ? AND key = ?"
_TAGS = "SELECT name, (SELECT group_concat(document) FROM tags WHERE facet = number) FROM facets"


class Members(NamedTuple):
    """The documents of `names[i]` begin at `documents[starts[i]]`."""

    names: list[str]
    starts: NDArray[np.int64]
    documents: NDArray[np.int64]


class Facets:
    """Of one revision of an index. Each kind is read from the `file` when it is first needed."""

    def __init__(self, file: IndexFile) -> None:
        self.revision = file.header.revision
        [joined] = file.connection.execute(
            "SELECT group_concat(number), group_concat(day) FROM figures"
        )
        numbers, days = map(as_integers, joined)
        self.days = np.full(numbers.max(initial=0) + 1, -1)  # 0 if unknown, and -1 for no document
        self.days[numbers] = days
        self.latest_first = numbers[np.lexsort((-numbers, -days))]
        self._members: dict[Kind, tuple[int, Members]] = {}
        self._acts: Acts | None = None
        self._labels: tuple[int, dict[int, tuple[str, ...]]] = file.corrected, {}

    def mask(self, numbers: NDArray[np.int64]) -> Mask:
        chosen = np.zeros(len(self.days), np.bool_)
        chosen[numbers] = True
        return chosen

    def passing(self, file: IndexFile, wanted: Filter) -> Mask:
        """A decision without a date passes no filter by date."""
        chosen = self.days >= (
            day_number(wanted.since, "00") if wanted.since else bool(wanted.until)
        )
        if wanted.until:
            chosen &= self.days <= day_number(wanted.until, "99")
        for kind in ("label", "area", "court"):
            if (name := getattr(wanted, kind)) is not None:
                chosen &= self.mask(file.integers(_TAGGED, kind, facet_key(name)))
        if wanted.provision is not None:
            chosen &= self._citing(file, wanted.provision.strip())
        return chosen

    def counts(
        self, file: IndexFile, kind: Kind, among: Mask, most: int | None = None
    ) -> dict[str, int]:
        """How many of these documents have each name, the most frequent first."""
        version = file.corrected if kind == "label" else 0
        if not (cached := self._members.get(kind)) or cached[0] != version:
            cached = self._members[kind] = version, self._read_members(file, kind)
        names, starts, documents = cached[1]
        counts = np.add.reduceat(among[documents], starts, dtype=np.int64) if names else starts
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)][:most]
        return {names[at]: int(counts[at]) for at in order}

    def labels_of(self, file: IndexFile, numbers: list[int]) -> list[tuple[str, ...]]:
        """Each document's labels. They are kept, since many queries share their neighbours."""
        if (cached := self._labels)[0] != file.corrected:
            cached = self._labels = file.corrected, {}
        known = cached[1]
        for number in set(numbers).difference(known):
            known[number] = tuple(map(sys.intern, file.fields(number)["labels"]))
        return [known[number] for number in numbers]

    def _read_members(self, file: IndexFile, kind: Kind) -> Members:
        groups = defaultdict(list)
        cited = kind in ("act", "provision")
        condition = "kind = 'provision' AND key = ''" if kind == "act" else f"kind = '{kind}'"
        for name, joined in file.connection.execute(f"{_TAGS} WHERE {condition}").fetchall():
            if joined:
                if cited:
                    act, sign, section = name.partition(" § ")
                    name = f"{self._acts_of(file).name_of(act) or act}{sign}{section}"
                groups[name].append(as_integers(joined))
        names = sorted(groups)
        parts = [g[0] if len(g := groups[n]) == 1 else np.unique(np.concatenate(g)) for n in names]
        starts = np.cumsum([0, *map(len, parts)])[:-1]
        return Members(names, starts, np.concatenate([np.zeros(0, np.int64), *parts]))

    def _acts_of(self, file: IndexFile) -> Acts:
        def naming(names: list[str]) -> int:
            query = " OR ".join(str(Phrase.of(name)) for name in names)
            return file.column("SELECT count(*) FROM words WHERE words MATCH ?", query)[0]

        if self._acts is None:
            cited = file.connection.execute(
                "SELECT act, count(*) FROM facets JOIN tags ON facet = number "
                "WHERE kind = 'provision' AND key = '' GROUP BY act"
            ).fetchall()
            self._acts = Acts(dict(cited), home_jurisdiction(naming, file.header.documents))
        return self._acts

    def _citing(self, file: IndexFile, provision: str) -> Mask:
        """A provision is named as the index names it, as a lawyer cites it, or by its article."""
        if (article := _ARTICLE.fullmatch(provision)) and file.language.code == "zh":
            number = article["number"] or (provision[0].isdigit() and article_name(provision))
            provision = f"{CRIMINAL_LAW} § {number}" if number else f"《{CRIMINAL_LAW}》{provision}"
        if (found := self._citing_any(file, [provision])).any():
            return found
        cited = narrowest_provisions(reference_features([provision], file.language)[0])
        return self._citing_any(file, cited)

    def _citing_any(self, file: IndexFile, provisions: list[str]) -> Mask:
        acts, found = self._acts_of(file), np.zeros(len(self.days), np.bool_)
        query = "SELECT number, act FROM facets WHERE kind = 'provision' AND key = ?"
        for act, _, section in (provision.partition("§") for provision in provisions):
            wanted = acts.name_of(act.strip())
            for facet, written in file.connection.execute(query, [facet_key(section)]).fetchall():
                if wanted and acts.name_of(written) == wanted:
                    citing = file.integers("SELECT document AS n FROM tags WHERE facet = ?", facet)
                    found[citing] = True
        return found
