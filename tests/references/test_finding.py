import json
import re
import time
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.languages.catalogue import language_named
from decisis.references.finding import find_references, reference_features
from decisis.references.mentions import most_specific

FOLDER = Path(__file__).parent / "cases"


def load_cases():
    for line in (FOLDER / "references.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        expected = {";".join(filter(None, r.values())) for r in case["references"]}
        yield case["language"], case["text"], expected
    for name in "more_references.txt", "jurisdictions.txt":
        for line in (FOLDER / name).read_text("utf-8").splitlines()[1:]:
            language, text, *expected = line.split("|")
            yield language, text.replace("\\n", "\n"), set(expected)


CASES = list(load_cases())
FULL_WIDTH = {c: c + 0xFEE0 for c in b"0123456789"}
VARIANTS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "latin-1": lambda text: text.replace("ő", "õ").replace("ű", "û"),
    "soft hyphens": lambda text: "".join(c + "\xad" * c.islower() for c in text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "full-width digits": lambda text: text.translate(FULL_WIDTH),
    "crlf": lambda text: "\r\n\r\n" + text.replace("\n", "\r\n"),
    "justified": lambda text: text.replace(" ", "  ").replace("\n", " \n\t"),
    "astral": lambda text: "\ufeff😀 … " + text,
}


def cited(language, text):
    references = most_specific(find_references(text, language_named(language)))
    return [";".join(filter(None, (r.act, r.section, r.subsection))) for r in references]


def quoted(language, text):
    return [text[r.start : r.end] for r in find_references(text, language_named(language))]


def normalised_words(text):
    text = unicodedata.normalize("NFKC", text.replace("\xad", "").replace("\r", ""))
    return text.replace("õ", "ő").replace("û", "ű").split()


@pytest.mark.parametrize(("language", "text", "expected"), CASES, ids=range(len(CASES)))
def test_cases(language, text, expected):
    assert set(cited(language, text)) == expected, text


@pytest.mark.parametrize("variant", VARIANTS)
def test_other_spellings_give_the_same_references_at_the_same_words(variant):
    for language, text, _ in CASES:
        varied = VARIANTS[variant](text)
        assert cited(language, varied) == cited(language, text), text
        assert [*map(normalised_words, quoted(language, varied))] == [
            *map(normalised_words, quoted(language, text))
        ]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        (
            "hu",
            "Ez a régi Ptk. 355. § (4) bekezdése szerint jár.",
            "régi Ptk. 355. § (4) bekezdése",
        ),
        ("hu", "Lásd (2012. évi C. törvény 2. §-a).", "2012. évi C. törvény 2. §-a"),
        ("en", "Under s 5(1)(a) of the Wills Act he lost.", "s 5(1)(a) of the Wills Act"),
        ("en", "Under Wills Act, s 5 he lost.", "Wills Act, s 5"),
        ("en", "Wills Act", "Wills Act"),
        ("zh", "依照《刑法》第二十条第二款之规定", "《刑法》第二十条第二款"),
    ],
)
def test_a_span_covers_the_act_and_its_provisions(language, text, words):
    assert quoted(language, text) == [words]


@pytest.mark.parametrize("line_end", ["\r\n", " \r\n  "])
def test_line_endings_and_indentation_do_not_matter(line_end):
    for language, text, _ in CASES[::5]:
        for gap in re.finditer(" ", text):
            before, after = text[: gap.start()], text[gap.end() :]
            wrapped = cited(language, f"{before}\n{after}")
            assert cited(language, before + line_end + after) == wrapped, (before, after)


def test_each_mention_gives_features_for_act_section_and_subsection():
    text = "Section 2(1) of the Wills Act applies, as does section 3."
    act = "§ Wills Act"
    assert reference_features([text, ""], language_named("en")) == [
        [act, f"{act} § 2", f"{act} § 2 (1)", act, f"{act} § 3"],
        [],
    ]


def test_features_agree_with_references():
    for code, text, _ in CASES:
        language = language_named(code)
        names = {
            name for reference in find_references(text, language) for name in reference.features()
        }
        assert names == set(reference_features([text], language)[0])


def test_every_mention_is_listed_with_its_own_span():
    text = "Section 10 of the Wills Act applies, as do ss 10(1), 12–14 and 20 of the Wills Act."
    assert quoted("en", text) == [
        "Section 10 of the Wills Act",
        "ss 10(1)",
        *["12–14"] * 3,
        "20 of the Wills Act",
    ]
    assert quoted("en", "See 8 U.S.C. §§ 1181, 1182(a) and (b).") == [
        "8 U.S.C. §§ 1181",
        "1182(a)",
        "(b)",
    ]
    assert quoted("hu", "A Ptk. 6:142. és 6:540. §-ai.") == ["Ptk. 6:142.", "6:540. §-ai"]
    assert quoted("zh", "《刑法》第二十条第二款、第六十七条") == [
        "《刑法》第二十条第二款",
        "第六十七条",
    ]


@pytest.mark.parametrize(
    ("language", "text", "guessed"),
    [
        ("en", "Under s 5 of the Wills Act he lost, and so s 7 is moot.", [False, True]),
        ("en", "The Wills Act (“the Act”) applies: s 5 of the Act.", [False, False]),
        ("en", "The Wills Act applies: s 5 of the Act.", [False, True]),
        ("en", "See s 394 read with s 34 of the Penal Code.", [False, False]),
        ("en", "See 42 U.S.C. § 1983. The claim under § 1985 fails.", [False, True]),
        ("hu", "A Btk. 370. § (1) bekezdése és 371. §-a. A 372. § nem.", [False, False, True]),
        ("zh", "依照《刑法》第二十条。被告人自首，适用第六十七条的规定", [False, True]),
    ],
)
def test_an_act_that_the_text_leaves_to_be_inferred_is_marked(language, text, guessed):
    assert [r.guessed for r in find_references(text, language_named(language))] == guessed


def test_a_bare_section_goes_to_the_act_cited_with_its_neighbours():
    filler = "The parties argued at length. " * 10
    text = f"See s 160 of the Penal Code and s 29 of the Interpretation Act. {filler} So s 162."
    assert cited("en", text)[-1] == "Penal Code;162"


def test_one_american_case_does_not_make_a_long_decision_american():
    text = "The Wills Act applies, and so section 9 and the Fifth Amendment. Roe, 1 F.3d 2. "
    assert cited("en", text + "The parties argued at length. " * 400) == ["Wills Act;9"]


def test_a_distant_bare_section_returns_to_the_act_it_was_cited_with():
    filler = "The parties argued at length. " * 10
    text = f"See s 300 of the Penal Code and s 32 of the Evidence Act. {filler} So s 300 and s 33."
    assert cited("en", text)[2:] == ["Penal Code;300", "Evidence Act;33"]


def test_an_alias_can_be_defined_again():
    text = (
        'The Wills Act ("the Act") is first: s 1 of the Act. '
        'The Trustees Act ("the Act") is next: s 2 of the Act.'
    )
    assert cited("en", text) == ["Wills Act;1", "Trustees Act;2"]


def test_an_act_cites_itself_but_its_headings_are_no_references():
    text = (
        "2031. évi V. törvény\n\n1. § (1) A díjra az Itv. 42. §-a irányadó.\n\n"
        "2. § A díjat a 7. § (2) bekezdése szerint kell megfizetni."
    )
    assert cited("hu", text) == ["1990. évi XCIII. törvény;42", "2031. évi V. törvény;7;2"]


def test_a_footnote_mark_does_not_join_a_number():
    assert cited("en", "The Wills Act is ﬁnal: see s 5² there.") == ["Wills Act;5"]


@pytest.mark.parametrize("language", ["en", "hu", "zh"])
@given(data=st.data())
def test_spliced_citations_never_fail_and_stay_inside_the_text(language, data):
    texts = [text for code, text, _ in CASES if code == language]
    cuts = st.tuples(st.sampled_from(texts), st.integers(0, 90), st.integers(1, 40))
    text = "".join(t[at : at + n] for t, at, n in data.draw(st.lists(cuts, max_size=30)))
    for reference in find_references(text, language_named(language)):
        assert reference.act
        assert 0 <= reference.start < reference.end <= len(text)


def test_a_lone_section_sign_cites_nothing():
    assert cited("en", "§") == []


def test_practice_directions_take_time_in_proportion_to_their_number():
    def seconds(mentions):
        text = "See PD 5, which the parties discussed. " * mentions + "The FPR 3.1 applies."
        start = time.thread_time()
        assert cited("en", text) == ["FPR;PD 5"] * mentions + ["FPR;3.1"]
        return time.thread_time() - start

    seconds(1)
    assert min(seconds(4000), seconds(4000)) < 50 * seconds(250)
