import random
import re

import pytest
from starlette.requests import Request

from decisis.samples import sample
from decisis.server.messages import language_of, translate
from decisis.server.messages.templates import PLACEHOLDER, templates

EN, LAW = "/v1/models/subjects-en", "/v1/models/law:cn"
ZH, HU = {"accept-language": "zh"}, {"accept-language": "hu"}
ENGLISH = re.compile(r"\b(the|of|and|or|is|in|with|article|part|CNY)\b")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("zh", "zh"),
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("en;q=0.5, HU-hu", "hu"),
        ("en-GB,hu", "en"),
        ("de,hu;q=0.1", "hu"),
        *[(header, "en") for header in ("", "*", "de", "zh;q=0", "zh;q=x", "zhx")],
    ],
)
def test_the_language_is_the_highest_that_the_service_has(header, language):
    scope = {"type": "http", "headers": [(b"accept-language", header.encode())]}
    assert language_of(Request(scope)) == language


@pytest.mark.parametrize(
    ("english", "chinese", "hungarian"),
    [
        (
            'a.xlsx, sheet "death", row 12: "attempt" holds no text. Fill it in or remove the row.',
            "a.xlsx，工作表“death”第12行：“attempt”中没有文本。请填写，或删除该行。",
            "a.xlsx, „death” munkalap, 12. sor: „attempt” nem tartalmaz szöveget. "
            "Töltse ki, vagy törölje a sort.",
        ),
        (
            "Smith v. Jones: 1,5.csv, row 2: {0} is no valid list.",
            "Smith v. Jones: 1,5.csv，第2行：{0}不是有效的列表。",
            "Smith v. Jones: 1,5.csv, 2. sor: {0} nem érvényes lista.",
        ),
        (
            "a.xyz: .xyz is an unknown format.",
            "a.xyz：无法识别.xyz格式。",
            "a.xyz: ismeretlen formátum: .xyz.",
        ),
        (
            "盗窃: the area (3 square metres) reaches the basic offence, which starts at 2 (甲)",
            "盗窃：面积（3平方米），已达到“基本犯”的标准，起点为2（甲）",
            "盗窃: a terület (3 négyzetméter) eléri ezt a fokozatot: alapeset, "
            "amelynek alsó határa 2 (甲)",
        ),
        (
            "at most 1,200.5 CNY",
            "至多1,200.5元",
            "legfeljebb 1\u00a0200,5 jüan",
        ),
        (
            "paying the wages (刑法, article 276-1(3))",
            "支付劳动报酬（《刑法》第276条之一第3款）",
            "a munkabér megfizetése (kínai Btk. 276-1. cikk (3) bekezdés)",
        ),
        (
            "t.yaml, line 3: this is blank.\nSomething new.",
            "t.yaml，第3行：此处为空。\nSomething new.",
            "t.yaml, 3. sor: ez üres.\nSomething new.",
        ),
    ],
)
def test_a_message_is_reworded_around_what_it_quotes(english, chinese, hungarian):
    assert [translate(english, to) for to in ("en", "zh", "hu")] == [english, chinese, hungarian]


@pytest.mark.parametrize(
    "text",
    [
        *("", "a.csv: smells odd.", "this or that one", "It costs 3 CNY", "被告人 (张三), 自首"),
        *("Mend it. " * 1000, "x: " * 3000, "attempt with " * 700, "(" * 9000, "a" * 10**7),
    ],
    ids=lambda text: text[:20],
)
def test_unknown_or_endless_text_stays_as_it_is(text):
    assert translate(text, "zh") == text


def test_any_mixture_of_templates_is_survived_and_keeps_what_it_quotes():
    draw = random.Random(0)
    pieces = [piece for t in templates() if "en" not in t.wordings for piece in t.literals]
    for _ in range(300):
        text = PLACEHOLDER.sub("", "".join(draw.sample(pieces, 8))) + "QQ" + draw.choice(pieces)
        assert "QQ" in translate(text, "hu")


def prose(answer):
    tier, guideline = answer.get("tier") or {}, answer.get("guideline") or {}
    return [
        *tier.get("basis", []),
        *tier.get("grounds", []),
        *[each["message"] for each in answer.get("questions", []) + answer.get("warnings", [])],
        *[step[key] for step in guideline.get("steps", []) for key in ("name", "source")],
        *[each["law"] for each in answer.get("ranges", [])],
        *filter(None, [answer.get("reason"), guideline.get("source")]),
        *filter(None, [(answer.get("probation") or {}).get("basis")]),
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"charges": ["盗窃"]},
        {"charges": ["盗窃"], "amounts": {"money": 100}},
        {"charges": ["盗窃"], "amounts": {"money": 40_000}, "province": "河南"},
        {"charges": ["盗窃"], "amounts": {"money": 1600}, "circumstances": {"recidivism": True}},
        {"charges": ["盗窃"], "age": 15},
        {"charges": ["诈骗", "抢劫"], "amounts": {"money": 600_000}, "age": 17},
        {"charges": ["故意伤害"]},
        {"charges": ["危险驾驶"], "amounts": {"alcohol": 190}, "date": "2009-01-01"},
        {"charges": ["受贿"], "amounts": {"money": 150_000}, "date": "2012-01-01"},
    ],
    ids=str,
)
def test_a_judgment_has_no_english_left(client, options):
    english, chinese, hungarian, german = (
        client.post(f"{LAW}/predict", json={"options": options}, headers=headers).json()
        for headers in ({}, ZH, HU, {"accept-language": "de"})
    )
    assert german == english
    assert len(prose(english)) == len(prose(chinese)) == len(prose(hungarian)) > 0
    assert not [line for line in prose(chinese) if re.search("[A-Za-z]", line)]
    assert not [line for line in prose(hungarian) if ENGLISH.search(line.replace(" is ", " "))]
    assert (chinese["term"], chinese["charges"]) == (english["term"], english["charges"])


def test_the_basis_reads_as_a_lawyer_would_write_it(client):
    options = {"charges": ["诈骗"], "amounts": {"money": 620_000}}
    answer = client.post(f"{LAW}/predict", json={"options": options}, headers=ZH).json()
    assert answer["tier"]["basis"] == [
        "数额（620,000元），已达到“数额特别巨大”的标准，起点为500,000元（2011年《诈骗解释》第1条）",
        "应当并处罚金或者没收财产（《刑法》第266条）",
    ]


def test_the_reasons_of_subjects_and_similar_documents(client):
    body = {"text": sample("facts_zh.txt").read_text("utf-8")}
    one = client.post(f"{EN}/predict", json=body, headers=ZH).json()
    many = client.post(f"{EN}/batch", json={"documents": [body]}, headers=HU).json()
    similar = client.post("/v1/indexes/subjects-en/similar", json=body, headers=ZH).json()
    assert one["reason"] == "文本的语言是中文，而此模型只见过英语文本。"
    assert many["answers"][0]["reason"].startswith("A szöveg nyelve kínai, de a használt modell")
    assert similar["reason"] == "文本的语言是中文，而此索引只见过英语文本。"


def test_a_failure_is_explained_in_the_language_and_its_detail_stays(client):
    body = {"text": "", "options": {"threshold": 7}}
    english, chinese = (client.post(f"{EN}/predict", json=body, headers=h).json() for h in ({}, ZH))
    assert chinese == english | {"cause": "options.threshold：不得大于1。"}


@pytest.mark.parametrize(("path", "key"), [(f"{EN}/upload", "answers"), ("/v1/read", "documents")])
def test_a_row_that_failed_is_explained(client, path, key):
    files = [("file", ("a.txt", b"a")), ("file", ("b.csv", b"x,y\nc,d")), ("file", ("c.doc", b"a"))]
    good, no_column, _ = client.post(path, files=files, headers=ZH).json()[key]
    assert "explanation" not in good
    assert no_column["error"].endswith("Name it with the form field text_column.")
    assert no_column["explanation"] == {
        "code": "missing-column",
        "setting": "text_column",
        "cause": "b.csv，第2行：没有“text”列（现有：x, y）。",
        "advice": "请在{}中指定。",
    }
    old = client.post(path, files=files).json()[key][2]
    assert "soffice" in old["error"]
    assert old["explanation"]["cause"] == "c.doc: .doc files cannot be read. Save it as .docx."
