"""What is compared of a Chinese decision: its facts without people's names, and its amounts."""

import re
from typing import Any, NamedTuple

from decisis.corpus.reading.fields import charge_name
from decisis.corpus.records import Document
from decisis.languages.zh import units
from decisis.languages.zh.defendants import find_defendants
from decisis.languages.zh.documents import read_document
from decisis.languages.zh.documents.records import CourtDocument
from decisis.languages.zh.people import find_names
from decisis.languages.zh.quantities import find_quantities
from decisis.languages.zh.totals import INVOLVED, reckon_amounts
from decisis.references.china import find_citations
from decisis.similar.entries import CRIMINAL_LAW, opening_of
from decisis.text.normalising import Normalised, mask
from decisis.text.rewriting import tidy

_FIRST_OFFENCE = 102  # the articles before it are the general part


class Facts(NamedTuple):
    """`amounts` are yuan and grams of drugs, 0 where none is stated. `fields` are an `Entry`'s."""

    text: str
    amounts: tuple[float, float]
    fields: dict[str, Any]


def read_facts(document: Document) -> Facts:
    whole = read_document(document.text)
    spans = whole.facts if whole else []
    facts = "\n".join(document.text[start:end] for start, end in spans) or document.text
    text = tidy(facts)[0].text
    totals = reckon_amounts(text, find_quantities(Normalised(text), brief=True))
    money, drugs = (totals.get(key) for key in ((units.MONEY, INVOLVED), (units.MASS, "drugs")))
    accused = (span for defendant in find_defendants(text) for span in defendant.mentions)
    fields = _of_judgment(whole) | {"opening": opening_of(facts)} if whole else {}
    if document.subject and not fields.get("labels"):  # an export's cause of action (案由)
        fields["labels"] = [
            charge_name(name) for name in re.findall("[^;；,，]+", document.subject)
        ]
    if basis := (whole and whole.basis) or getattr(document, "legal_basis", None):
        fields["articles"] = _offence_articles(basis)
    amounts = money.value if money else 0, drugs.value if drugs else 0
    return Facts(mask(text, [*find_names(text), *accused]), amounts, fields)


def _of_judgment(whole: CourtDocument) -> dict[str, Any]:
    """Of several defendants' sentences the first is given, as courts put the principal first."""
    convicted = [outcome for outcome in whole.outcomes if outcome.counts]
    sentence = convicted[0].for_these_charges.as_labels() if convicted else {}
    return {
        "citation": whole.heading.number,
        "court": whole.heading.court,
        "date": whole.date and whole.date.isoformat(),
        "labels": list(dict.fromkeys(charge_name(c) for each in convicted for c in each.counts)),
        "term": sentence.get("term"),
        "fine": sentence.get("fine"),
    }


def _offence_articles(basis: str) -> list[str]:
    cited = (p for c in find_citations(basis) if c.act == CRIMINAL_LAW for p in c.provisions)
    articles = dict.fromkeys(article for article, _ in cited if article)
    return [article for article in articles if int(article.partition("-")[0]) >= _FIRST_OFFENCE]
