"""Another system's predictions, read from JSON Lines and matched with the cases."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from decisis.corpus.reading.cases import charge_name
from decisis.corpus.reading.decoding import decode
from decisis.corpus.records import Term
from decisis.errors import InputError
from decisis.files import cannot_be_read
from decisis.judgment.answers import Judgment, TermAnswer
from decisis.judgment.evaluation.contest import DEATH, LIFE
from decisis.judgment.evaluation.contest_format import ContestAnswer, ContestLists
from decisis.judgment.terms import CAPITAL, TERM_LABELS, term_label
from decisis.learning.answers import Scored

EXAMPLE_ROW = '{"articles": [264], "charges": ["盗窃"], "term": 8}'
_MALFORMED = (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError)


def read_predictions(path: Path, ids: Sequence[str], lists: ContestLists | None) -> list[Judgment]:
    """One answer for each of `ids`: by id where the file has them, and otherwise in order."""
    try:
        lines = decode(path.read_bytes(), None).split("\n")
    except OSError as error:
        raise InputError(cannot_be_read(path, error), "missing-file") from error
    except ValueError as error:
        raise InputError(f"{path}: not text. Give JSON Lines in UTF-8.", "bad-encoding") from error
    answers = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                answers.append(_judgment(json.loads(line), lists))
        except InputError as error:
            raise InputError(error.problem.at(f"{path}, row {number}")) from error
        except _MALFORMED as error:
            fault = f"no {error}" if isinstance(error, KeyError) else str(error).splitlines()[0]
            cause = f"{path}, row {number}: {fault}. Write it as Decisis does, or as {EXAMPLE_ROW}."
            raise InputError(cause, "bad-value") from error
    if len(answers) != len(ids):
        cause = f"{path} has {len(answers):,} predictions for {len(ids):,} cases."
        raise InputError(f"{cause} Give one for each.", "bad-value")
    if all(answer.id in ("", case_id) for answer, case_id in zip(answers, ids, strict=True)):
        return answers
    by_id = {answer.id: answer for answer in answers}
    try:
        return [by_id.pop(case_id) for case_id in ids]
    except KeyError as error:
        raise InputError(
            f"{path} has no prediction with the id {error}. Use the cases' ids, or leave the ids "
            "out and keep the cases' order.",
            "bad-value",
        ) from None


def _judgment(row: dict[str, Any], lists: ContestLists | None) -> Judgment:
    identifier = str(row.get("id", ""))
    if "error" in row:
        return Judgment(id=identifier, articles=[], charges=[], term=None)
    if "imprisonment" not in row:
        articles, charges, term = row["articles"], row["charges"], row["term"]
    elif lists:
        answer = ContestAnswer.model_validate(row)
        articles = lists.articles.to_names(answer.articles)
        charges, term = lists.charges.to_names(answer.accusation), answer.imprisonment
    else:
        cause = "the contest's format needs its lists, accu.txt and law.txt."
        raise InputError(cause, "bad-setting", "contest", "Name their folder with {}.")
    return Judgment(
        id=identifier, articles=_labels(articles), charges=_labels(charges), term=_term(term)
    )


def _labels(items: Any) -> list[Scored]:
    listed = items if isinstance(items, list) else [] if items is None else [items]
    names = (item["label"] if isinstance(item, dict) else item for item in listed)
    return [Scored(label=charge_name(str(name)), score=1) for name in names]


def _term(term: Any) -> TermAnswer | None:
    """`term` is a whole term answer, a class such as "7-9", months, or a contest code."""
    if term in (LIFE, DEATH):
        return TermAnswer(label=CAPITAL, score=1, months=None, death=float(term == DEATH))
    if term is None or (isinstance(term, int | float) and term < 0):
        return None
    if isinstance(term, int | float):
        term = {"label": term_label(Term(round(term))), "months": round(term)}
    fields = {"label": term} if isinstance(term, str) else term
    answer = TermAnswer.model_validate({"score": 1, "months": None} | fields)
    if answer.label not in TERM_LABELS:
        raise ValueError(f'the term "{answer.label}" is none of {", ".join(TERM_LABELS)}')
    if min(float(end or 0) for end in (answer.months, *(answer.interval or ()))) < 0:
        raise ValueError("months cannot be negative")
    return answer
