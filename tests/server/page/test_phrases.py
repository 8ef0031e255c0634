import json
import re
from pathlib import Path

from decisis.judgment.answers import CAUTION
from decisis.judgment.facts.overrides import AMOUNT_UNITS
from decisis.languages.zh.circumstances import CIRCUMSTANCES

SOURCE = Path(__file__).parents[3] / "web" / "src"
PHRASES = {p.stem: json.loads(p.read_text("utf-8")) for p in SOURCE.glob("languages/*.json")}


def test_every_language_has_the_same_phrases_and_placeholders():
    en, zh, hu = (
        {key: set(re.findall(r"{\w+}", phrase)) for key, phrase in PHRASES[code].items()}
        for code in ("en", "zh", "hu")
    )
    assert en == zh == hu


def test_every_amount_and_circumstance_has_a_phrase():
    """The type checker finds the other keys that lack one."""
    needed = {
        *(f"amount.{name}" for name in AMOUNT_UNITS),
        *(f"circumstance.{name}" for name in CIRCUMSTANCES),
    }
    assert needed - PHRASES["en"].keys() == set()


def test_no_phrase_names_a_command():
    assert not [
        p for each in PHRASES.values() for p in each.values() if re.search("decisis |--", p)
    ]


def test_the_pages_caution_is_the_librarys():
    assert PHRASES["en"]["caution"] == CAUTION
