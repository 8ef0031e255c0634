import json
import lzma
import unicodedata

import pytest

from decisis.errors import InputError
from decisis.languages.catalogue import detect, language_named
from decisis.languages.detection import language_code, other_language
from decisis.references.finding import language_of

SENTENCES = {
    "en": "The court held that the seller was in breach of the contract.",
    "hu": "A bíróság szerint az eladó nem teljesített, és ezért kártérítéssel tartozik.",
    "zh": "被告人王某于2016年盗窃iPhone手机一部。",
    "de": "Das Gericht hat die Klage abgewiesen, weil sie unbegründet ist.",
}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("hu", "hu"),
        (" Hungarian ", "hu"),
        ("zh_CN", "zh"),
        ("en-GB", "en"),
        ("german", "german"),
        ("hun", "hu"),
        ("eng", "en"),
    ],
)
def test_names(name, code):
    assert language_named(name).code == code


@pytest.mark.parametrize("name", ["klingon", "", "../en", "é"])
def test_an_unknown_name_lists_the_known(name):
    with pytest.raises(InputError, match=r"Unknown language.*chinese.*hungarian") as raised:
        language_named(name)
    assert (raised.value.code, raised.value.setting) == ("bad-setting", "language")


@pytest.mark.parametrize(("code", "text"), SENTENCES.items())
def test_detection(code, text):
    assert detect([text] * 5).code == code
    assert language_of(unicodedata.normalize("NFD", text) * 9).code == code


def test_a_corpus_has_the_language_of_most_of_its_texts():
    assert detect([SENTENCES["hu"]] * 5 + [SENTENCES["en"]]).code == "hu"
    assert detect([]).code == "plain"


@pytest.mark.parametrize(
    ("code", "text"),
    [("hu", "Ptk. 6:519. §"), ("en", "Article 8 ECHR"), ("plain", "12345"), ("plain", "")],
)
def test_a_bare_citation_tells_its_language(code, text):
    assert language_of(text).code == code


def test_only_a_text_that_is_clearly_in_another_language_is_said_to_be():
    english, german = (f"{SENTENCES[code]} " for code in ("en", "de"))
    assert other_language(german * 9, ["en"]) == "de"
    assert other_language(german.upper() * 9, ["en", "hu"]) == "de"
    assert other_language(german * 9, ["en", "de"]) is None
    assert other_language(english * 9 + german * 30, ["en"]) is None  # a long quotation
    assert other_language("Novus actus interveniens", ["en"]) is None
    assert other_language("12.50 | 13.75\n" * 99, ["en"]) is None


def test_function_words_settle_a_text_only_for_their_own_language(monkeypatch):
    english, hungarian = (f"{SENTENCES[code]} " * 40 for code in ("en", "hu"))
    assert other_language(english, ["hu"]) == "en"
    assert other_language(hungarian, ["en"]) == "hu"
    monkeypatch.setattr("chardet.detect", None)
    assert other_language(english, ["de", "en"]) is None
    assert other_language(hungarian, ["hu"]) is None


def test_the_language_of_real_decisions(shared):
    with lzma.open(shared / "data/courts/decisions.jsonl.xz") as lines:
        rows = list(map(json.loads, lines))
    assert [language_code(r["text"]) for r in rows] == [r["gold"]["language"] for r in rows]
