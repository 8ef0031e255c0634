"""What is compared of a Chinese decision: its facts without people's names, and its amounts."""

from typing import Any, NamedTuple

from decisis.corpus.reading.cases import causes_of_action, charge_name
from decisis.corpus.records import Document
from decisis.languages.zh.defendants import find_defendants
from decisis.languages.zh.documents import read_document
from decisis.languages.zh.documents.records import CourtDocument
from decisis.languages.zh.people import find_names
from decisis.languages.zh.quantities import find_quantities
from decisis.languages.zh.totals import by_name, reckon_amounts
from decisis.references.criminal_law import cited_articles
from decisis.similar.entries import AMOUNTS, opening_of
from decisis.text.normalising import Normalised, mask
from decisis.text.rewriting import tidy


class Compared(NamedTuple):
    """`amounts` are yuan and grams of drugs, 0 where none is stated. `fields` are an `Entry`'s."""

    text: str
    amounts: tuple[float, float]
    fields: dict[str, Any]


def compared(document: Document) -> Compared:
    whole = read_document(document.text)
    spans = whole.facts if whole else []
    facts = "\n".join(document.text[start:end] for start, end in spans) or document.text
    text = tidy(facts)[0].text
    totals = by_name(reckon_amounts(text, find_quantities(Normalised(text), brief=True)))
    money, drugs = (totals[name].value if name in totals else 0 for name in AMOUNTS)
    accused = (span for defendant in find_defendants(text) for span in defendant.mentions)
    fields = _of_judgment(whole) | {"opening": opening_of(facts)} if whole else {}
    if document.subject and not fields.get("labels"):  # an export's cause of action (案由)
        fields["labels"] = causes_of_action(document.subject)
    if basis := (whole and whole.basis) or getattr(document, "legal_basis", None):
        fields["articles"] = list(cited_articles(basis)[0])
    return Compared(mask(text, [*find_names(text), *accused]), (money, drugs), fields)


def _of_judgment(whole: CourtDocument) -> dict[str, Any]:
    """Of several defendants' sentences the first is given, as courts put the principal first."""
    convicted = [outcome for outcome in whole.outcomes if outcome.counts]
    sentence = convicted[0].for_these_charges.as_labels() if convicted else {}
    return {
        "citation": whole.heading.number,
        "court": whole.heading.court,
        "date": whole.date and whole.date.isoformat(),
        "labels": list(dict.fromkeys(charge_name(c) for each in convicted for c in each.counts)),
        **sentence,
    }
