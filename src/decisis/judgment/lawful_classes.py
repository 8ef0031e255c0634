"""The law, applied to the answers of the paper's models, which know only classes of term."""

from collections.abc import Mapping, Sequence

from decisis.corpus.records import Document
from decisis.judgment.answers import DIGITS, Judgment
from decisis.judgment.arrays import Flags
from decisis.judgment.charges.labels import Charge
from decisis.judgment.explain.abstention import Abstention
from decisis.judgment.explain.grounds import Grounds
from decisis.judgment.law.names import offence_key
from decisis.judgment.law.offences import offences
from decisis.judgment.output import Batch, Fields
from decisis.judgment.sentencing import bins
from decisis.judgment.sentencing.lawful_bins import LawfulBins
from decisis.judgment.sentencing.tiers import Tiers
from decisis.judgment.settings import JudgmentOptions
from decisis.judgment.terms import CAPITAL, TERM_LABELS


def kept_to_the_law(
    documents: Sequence[Document],
    answers: Sequence[Judgment],
    terms: Sequence[Mapping[str, float]],
    medians: Mapping[str, int],
) -> list[Judgment]:
    """`terms` are each case's scores of the classes, and `medians` the classes' months."""
    batch = Batch.read(documents, JudgmentOptions())
    batch.answers = [answer.model_dump(exclude_unset=True) for answer in answers]
    batch.charges = [[_charge(scored.label) for scored in answer.charges] for answer in answers]
    for output in (Abstention(calibrated=False), Tiers(), Grounds()):
        output.answer(batch)
    lawful = LawfulBins.of(batch.assessments)
    for row, _, answer in batch.answered():
        answer["term"] = _best_class(terms[row], medians, lawful.allowed[row])
    return list(map(Judgment.model_validate, batch.answers))


def _charge(label: str) -> Charge:
    offence = offence_key(label)
    return Charge(label, offence if offence in offences() else None, 0)


def _best_class(scores: Mapping[str, float], medians: Mapping[str, int], allowed: Flags) -> Fields:
    """Of those that hold a lawful sentence. The score stays the model's own."""
    classes = [TERM_LABELS[number] for number in dict.fromkeys(bins.CLASSES[allowed].tolist())]
    label = max(classes, key=lambda name: scores.get(name, 0))
    own = bins.MONTHS[allowed & (TERM_LABELS.index(label) == bins.CLASSES)].tolist()
    months = None if label == CAPITAL else min(max(medians.get(label, 0), own[0]), own[-1])
    return {"label": label, "score": round(scores.get(label, 0), DIGITS), "months": months}
