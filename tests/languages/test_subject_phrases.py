import json
import lzma
import unicodedata

import pytest

from decisis.languages.catalogue import language_named

PARTIES = "A Törvényszék a dr. Minta ügyvéd által képviselt felperesnek az I. rendű alperes ellen "
RULING = " meghozta a következő\n\nítéletet:\n\nA bíróság a keresetet elutasítja."
BODY = "\n1 The plaintiff sued on a contract – a simple one – and lost.\nTort – Not a catchword"


def phrase(language, text):
    found = language_named(language).subject_phrase(text)
    return found and found.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"{PARTIES}kölcsön visszafizetése iránt indított perében{RULING}",
            "kölcsön visszafizetése",
        ),
        ("A per tárgya: jövedéki adó, kávé\n", "jövedéki adó, kávé"),
        (f"A felperes és az alperes közötti, munkabér iránti perben{RULING}", "munkabér"),
        (
            f"{PARTIES}jogalap nélküli\ngazdagodás miatt indult perben{RULING}",
            "jogalap nélküli gazdagodás",
        ),
        (
            f"{PARTIES}– kártérítés iránt a Járásbíróságon 2. szám alatt indított perében{RULING}",
            "kártérítés",
        ),
        (
            f"{PARTIES}adóhatározat ellen indított felülvizsgálat iránt indult perében{RULING}",
            "adóhatározat ellen indított felülvizsgálat",
        ),
        (f"{PARTIES}munkabér megfizetése iránti perében{RULING}", "munkabér megfizetése"),
        (
            f"{PARTIES}adóügyben hozott határozat felülvizsgálata tárgyában{RULING}",
            "adóügyben hozott határozat felülvizsgálata",
        ),
        (
            f"A felperesnek az alperessel szemben tartásdíj iránt indított perében{RULING}",
            "tartásdíj",
        ),
        (
            f"A Bíróság a felperesnek tartásdíj iránt az alperes ellen indított perében{RULING}",
            "tartásdíj",
        ),
        ("Az ügy száma: 1/2030.\nA per tárgya: birtokvédelem\nAz ítélet száma: 4", "birtokvédelem"),
        ("Az ügy tárgya:\n  építésügyi bírság (B-12/2030.)\n\nÍtélet", "építésügyi bírság"),
        (
            "A per tárgya: szerződés érvénytelenségének\nmegállapítása\n\nÍtélet",
            "szerződés érvénytelenségének megállapítása",
        ),
        ("A PER TÁRGYA : szerzõdés megszûnése\r\n", "szerződés megszűnése"),
        (
            f"A Kúria a lopás bűntette miatt a terhelt ellen indult büntetőügyben{RULING}",
            "lopás bűntette",
        ),
        (
            f"Az emberölés bűntette és más bűncselekmények miatt X ellen indított ügyben{RULING}",
            "emberölés bűntette és más bűncselekmények",
        ),
        (
            f"A Bíróság a vádlott ellen garázdaság vétsége miatt indult büntetőügyben{RULING}",
            "garázdaság vétsége",
        ),
        (
            f"A Bíróság a testi sértés bűntettének kísérlete miatt X ellen indult ügyben{RULING}",
            "testi sértés bűntettének kísérlete",
        ),
        ("A vádlott b ű n ö s\n\n- csalás bűntettében (Btk. 373. §)", "csalás bűntette"),
        (f"A Kúria{RULING}\n\nIndokolás\n\n{PARTIES}kártérítés iránt indított perében", None),
        ("A per tárgya:\nA felperes: Minta Kft.", None),
        ("", None),
    ],
)
def test_hungarian(text, expected):
    assert phrase("hu", text) == expected


def test_real_hungarian_decisions(shared):
    [path] = (shared / "data" / "hu_decisions").glob("decisions.jsonl*")
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        decisions = [d for d in map(json.loads, lines) if d.get("subject")]
    assert len(decisions) == 10
    assert [phrase("hu", d["text"]) for d in decisions] == [d["subject"] for d in decisions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"Alder v Birch\n[2030] SGHC 1\nContract – Breach\nTort – Negligence – Duty{BODY}",
            "Contract – Breach\nTort – Negligence – Duty",
        ),
        (
            f"[Contract] — [Formation] — [Offer]\n\n[Land] — [Sale]\n3 May 2030{BODY}",
            "Contract – Formation – Offer\nLand – Sale",
        ),
        (
            f"Criminal Law - Offences - Whether the\nAccused knew - Rash act\nand its effect{BODY}",
            "Criminal Law – Offences – Whether the Accused knew – Rash act and its effect",
        ),
        (
            "CATCHWORDS:\nMIGRATION – visa cancellation – procedural fairness\n\nLegislation: none",
            "MIGRATION – visa cancellation – procedural fairness",
        ),
        (
            "Minister v Doe\nMIGRATION – visa cancellation – procedural fairness\n",
            "MIGRATION – visa cancellation – procedural fairness",
        ),
        (f"Keywords: Bailment{BODY}", "Bailment"),
        (f"High Court — Suit No 1 of 2030\nAlder v Birch – Judgment{BODY}", None),
        (f"Before: Rowan J\nThe appeal – Background{BODY}", None),
        (
            "JUDGMENT OF THE COURT\n\n1 May 2030 (*)\n\n( Reference for a preliminary ruling – "
            "Taxation – Income\ntax (surcharge) )\n\nIn Case C‑1/30,",
            "Taxation – Income tax (surcharge)",
        ),
        (
            f"Industrial Law – notice of motion – motion dismissed.\nWork Act 1996 (Cth){BODY}",
            "Industrial Law – notice of motion – motion dismissed.",
        ),
        (
            f"VALUE ADDED TAX (“VAT”) – was it a supply? – no{BODY}",
            "VALUE ADDED TAX (“VAT”) – was it a supply? – no",
        ),
        (f"Words and Phrases – 'Procure'{BODY}", "Words and Phrases – 'Procure'"),
        ("JANE ROE,\nPlaintiff - Appellant,\nv.\nDefendants - Appellees - Cross-Appellants.", None),
        (f"Between\nJANE ROE – FIRST APPELLANT\nand{BODY}", None),
        (f"FIRST-TIER TRIBUNAL – TAX CHAMBER\nHeard at – Leeds\nORDER - 1{BODY}", None),
        (f"CONTENTS\nJurisdiction – Trade marks........ 130\nCosts – Interest [14]{BODY}", None),
        ("Such a risk – the loss of a key – is remote.", None),
        ("The clerk wrote. The buyer paid. " * 5 + "\nLater Events – The Sale", None),
        (
            "The three tenants of the upper floor—Ann Alder, Ben Birch, and Cora\n"
            "Cedar—and two local Housing Associations—Northern Homes and the\nElm Trust—sued.",
            None,
        ),
        (
            f"Alder Shipping and another v Birch Holdings and another appeal\nTort – Deceit{BODY}",
            "Tort – Deceit",
        ),
        ("Subject to the above, the appeal fails.", None),
        ("", None),
    ],
)
def test_english(text, expected):
    assert phrase("en", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("案号：（2030）1号\n案由：机动车交通事故责任纠纷\n原告：王某", "机动车交通事故责任纠纷"),
        ("【案 由】盗窃罪\n", "盗窃罪"),
        ("原告王某与被告李明民间借贷纠纷一案，本院立案后", "民间借贷纠纷"),
        ("原告王某诉被告青禾有限公司房屋租赁合同纠纷一案", "房屋租赁合同纠纷"),
        ("原告王某与被告李某饲养动物损害责任纠纷一案", "饲养动物损害责任纠纷"),
        ("上诉人王某因与被上诉人青禾公司劳动争议一案，不服", "劳动争议"),
        ("检察院指控被告人王某犯盗窃罪，于同日提起公诉。", "盗窃罪"),
        ("检察院指控被告人王某犯抢劫罪、非法拘禁罪一案", "抢劫罪、非法拘禁罪"),
        ("检察院指控被告人王某犯掩饰、隐瞒犯罪所得罪，", "掩饰、隐瞒犯罪所得罪"),
        ("被告人王某曾因犯盗窃罪，被判刑。检察院指控被告人王某犯诈骗罪，", "诈骗罪"),
        ("检察院指控，被告人王某在民间借贷纠纷一案中伪造证据。", None),
        ("本案由检察院提起公诉。", None),
    ],
)
def test_chinese(text, expected):
    assert phrase("zh", text) == expected


@pytest.mark.parametrize(
    ("language", "before", "words", "after"),
    [
        (
            "hu",
            f"…\r\n{PARTIES}",
            "kár\xadtérítés\xa0megfizetése",
            f" iránt indult perében{RULING}",
        ),
        ("en", "Alder v Bîrch…\r\n\r\n", "Contract – Breach\r\nTort – Deceit", f"\r{BODY}"),
        ("zh", "……\r\n案由：", "离婚纠纷", "\r\n"),
    ],
)
def test_the_span_is_in_the_text_as_given(language, before, words, after):
    before, words = (unicodedata.normalize("NFD", part) for part in (before, words))
    found = language_named(language).subject_phrase(before + words + after)
    assert (found.start, found.end) == (len(before), len(before + words))
