"""Whole judgments as the input of training, prediction, evaluation and extraction."""

import csv
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import decisis
from decisis import JudgmentPredictor
from decisis.corpus.records import Case, Document, Term
from decisis.errors import DecisisError
from decisis.judgment.decided import Intake
from decisis.judgment.settings import JudgmentSettings
from decisis.judgment.training_set import TrainingSet
from decisis.samples import sample

JUDGMENT = sample("judgment_zh.txt").read_text("utf-8")
RULING = (
    "某法院\n刑事裁定书\n（2019）某01刑终9号\n原公诉机关某检察院。本院认为，裁定如下：驳回上诉。"
)
CIVIL = "某法院\n民事判决书\n（2019）某01民初9号\n原告甲某。经审理查明，乙某借款未还。"


def written(case, number=1, reasons="构成犯罪", appendix="第一条", heading="刑初", below=""):
    verdict = f"被告人甲某犯{case.charges[0]}罪，判处有期徒刑{case.term.months}个月。"
    return (
        f"某县人民法院\n刑事判决书\n（2019）某01{heading}{number}号\n公诉机关某县人民检察院。\n{below}"
        f"现已审理终结。\n经审理查明，{case.text}\n本院认为，{reasons}。判决如下：\n{verdict}\n"
        f"审判员乙某\n书记员丙某\n附：{appendix}"
    )


@pytest.fixture(scope="module")
def fixed(cases):
    return [case for case in cases if case.term.months and len(case.charges) == 1]


@pytest.mark.parametrize("method", ["default", "svm"])
def test_training_sees_neither_reasons_nor_appendix(fixed, method):
    noise = "被告人系累犯，致三人死亡，数额特别巨大，共计900万元"
    plain = [written(case, n) for n, case in enumerate(fixed)]
    noisy = [written(case, n, noise * (n % 3), noise * (n % 2)) for n, case in enumerate(fixed)]
    first, second = (JudgmentPredictor(method=method).fit(t)._arrays() for t in (plain, noisy))
    assert first.keys() == second.keys()
    assert all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("乙某系自首，可以从轻处罚", "甲某系累犯，入户盗窃，数额特别巨大，共计90万元"),
        ("盗窃罪，判处有期徒刑八个月，缓刑一年", "抢劫罪，判处死刑"),
        (
            "第二百六十四条　盗窃",
            "经审理查明，被告人甲某故意杀人，致二人死亡。本院认为，判决如下：",
        ),
    ],
)
def test_prediction_sees_neither_reasons_nor_verdict_nor_appendix(demo, quick_models, old, new):
    assert old in JUDGMENT
    for model in (demo, decisis.load("law:cn"), decisis.load(quick_models["judgment"])):
        assert model.predict(JUDGMENT.replace(old, new)) == model.predict(JUDGMENT)


def test_an_answer_points_into_the_whole_text(demo):
    [answer] = demo.predict(JUDGMENT, defendant="甲某", charges=["盗窃"])
    [(start, end)] = answer.facts
    assert JUDGMENT[start:end].startswith("公诉机关指控") and JUDGMENT[:end].endswith("足以认定。")
    [money] = (amount for amount in answer.amounts if amount.name == "money")
    assert "8000元" in JUDGMENT[slice(*money.spans[0])]
    assert "prior_record" in [factor.name for factor in answer.circumstances]
    assert answer.age == (28, 28)


def test_each_defendant_is_a_case():
    cases = list(Intake().cases([Document("a", JUDGMENT)]))
    assert [
        (c.defendants, c.charges, c.articles, c.term, c.penalty, c.probation) for c in cases
    ] == [
        (("甲某",), ("盗窃",), ("264",), Term(8), "fixed-term", 12),
        (("乙某",), ("掩饰、隐瞒犯罪所得",), ("312",), Term(0), "fine", 0),
    ]


def test_an_appeal_and_its_first_instance_share_a_fold(fixed):
    texts = [written(case, n) for n, case in enumerate(fixed)]
    for n, case in enumerate(fixed[::-1]):  # whose facts are worded quite otherwise
        below = f"某县人民法院作出（2019）某01刑初{n}号判决，甲某提出上诉。"
        texts.append(written(case, n, heading="刑终", below=below))
    documents = (Document(str(n), text) for n, text in enumerate(texts))
    training = TrainingSet.read(Intake().cases(documents, hide=True), JudgmentSettings())
    first, appeal = np.split(training.held_out.argmax(axis=0), 2)
    assert np.array_equal(first, appeal) and len(set(first)) == 5


def test_cases_without_a_sentence_teach_the_charge(train, cases, theft, tmp_path):
    bare = [Case(case.id, case.text, charges=case.charges) for case in cases]
    train(bare).save(tmp_path / "model")
    model = decisis.load(tmp_path / "model")
    [answer] = model.predict(theft)
    assert (answer.charges[0].label, answer.articles[0].label) == ("盗窃", "264")
    assert (answer.support["盗窃"], answer.term.source) == (12, "law")
    assert set(model.evaluate(bare).scores) == {"article", "charge"}


def test_only_a_charge_without_sentences_is_sentenced_by_the_law(train, cases, theft):
    model = train([replace(c, term=None) if c.charges == ("盗窃",) else c for c in cases])
    other = next(case for case in cases if case.charges == ("危险驾驶",))
    assert [answer.term.source for answer in model.predict([theft, other])] == ["law", "cases"]


def test_a_zip_and_an_export_train_and_evaluate_with_no_options(run_cli, fixed, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for n, case in enumerate(fixed):
            archive.writestr(f"{n}.txt", written(case, n).encode("gbk"))
        archive.writestr("ruling.txt", RULING)
        archive.writestr("civil.txt", CIVIL)
        archive.writestr("cut.txt", JUDGMENT.partition("判决如下")[0])
        archive.writestr("notes.txt", "Collected in May.")
    with (tmp_path / "export.csv").open("w", encoding="utf-8", newline="") as out:
        rows = [
            ("一号", "盗窃罪", "", JUDGMENT),
            ("二号", "盗窃", "", ""),
            ("三号", "", "", RULING),
        ]
        rows.append(("四号", "贪污罪", "《中华人民共和国刑法》:第三百八十三条", fixed[0].text))
        csv.writer(out).writerows([("案号", "案由", "法律依据", "全文"), *rows])
    inputs, model = [tmp_path / "all.zip", tmp_path / "export.csv"], tmp_path / "m.decisis"
    trained = run_cli("train", "judgment", *inputs, "-o", model)
    assert f"Used {len(fixed) + 2} of {len(fixed) + 8} documents" in trained.out
    assert f"Trained on {len(fixed) + 3} cases" in trained.out
    assert "383" in decisis.load(model).header.labels["articles"]
    evaluation = json.loads(run_cli("evaluate", model, *inputs, "--json").out)
    assert [(each["id"].rpartition("/")[2], each["code"]) for each in evaluation["unused"]] == [
        *(("civil.txt", "civil"), ("cut.txt", "no-verdict"), ("notes.txt", "not-a-judgment")),
        *(("ruling.txt", "ruling"), ("二号", "no-text"), ("三号", "ruling")),
    ]


def test_nothing_usable_is_an_error_with_the_causes():
    with pytest.raises(DecisisError, match=r"a ruling \(2\), a civil case \(1\)"):
        JudgmentPredictor().fit([RULING, CIVIL, RULING])


def test_extraction_has_the_documented_shape():
    judgment = decisis.extract(JUDGMENT).to_dict()["judgment"]
    expected = {"court": "某省某县人民法院", "number": "（2019）某0102刑初88号", "instance": 1}
    assert judgment.items() >= (expected | {"date": "2019-05-06"}).items()
    assert judgment["general_articles"] == ["67", "72"]
    expected = {
        "defendant": "甲某",
        "charges": ["盗窃"],
        "articles": ["264"],
        "penalty": "fixed-term",
    }
    expected |= {"months": 8, "probation_months": 12, "fine": 2000}
    assert judgment["outcomes"][0].items() >= expected.items()


def test_the_appendix_gives_references_and_no_circumstances():
    found = decisis.extract(JUDGMENT)
    assert {"home_entry", "especially_huge_amount"}.isdisjoint(c.name for c in found.circumstances)
    assert max(reference.start for reference in found.references) > JUDGMENT.index("附：")


def test_a_sheet_has_a_row_for_each_defendant(run_cli, tmp_path):
    (tmp_path / "ruling.txt").write_text(RULING, "utf-8")
    run_cli("extract", sample("judgment_zh.txt"), tmp_path / "ruling.txt", "-o", tmp_path / "o.csv")
    rows = csv.DictReader((tmp_path / "o.csv").read_text("utf-8-sig").splitlines())
    columns = ("kind", "defendant", "penalty", "months", "probation_months", "fine")
    assert [tuple(row[name] for name in columns) for row in rows] == [
        ("judgment", "甲某", "fixed-term", "8", "12", "2000"),
        ("judgment", "乙某", "fine", "0", "0", "3000"),
        ("ruling", "", "", "", "", ""),
    ]


@pytest.mark.parametrize(
    ("record", "options", "eligible"),
    [
        ("因犯诈骗罪被判处有期徒刑一年，2016年8月6日刑满释放", {}, False),
        ("因犯诈骗罪被判处有期徒刑一年，2016年8月6日刑满释放", {"累犯": False}, True),
        ("因犯诈骗罪被判处有期徒刑一年，2013年8月6日刑满释放", {}, True),
        ("因犯交通肇事罪被判处有期徒刑一年，2016年8月6日刑满释放", {}, True),
        ("因犯诈骗罪被判处拘役五个月，2016年8月6日刑满释放", {}, True),
    ],
)
def test_a_recent_prison_term_in_the_record_bars_probation(record, options, eligible):
    text = JUDGMENT.replace("因犯诈骗罪被判处拘役四个月", record)
    model, options = decisis.load("law:cn"), {"circumstances": options}
    assert model.predict(text, defendant="甲某", **options)[0].probation.eligible == eligible
    assert model.predict(text, defendant="乙某", **options)[0].probation.eligible


def test_a_ruling_or_a_civil_case_gets_no_sentence(demo, quick_models):
    for model in (demo, decisis.load("law:cn"), decisis.load(quick_models["judgment"])):
        answers = model.predict([RULING, CIVIL])
        assert [(a.term, a.charges, a.reason_code) for a in answers] == [(None, [], "no-facts")] * 2
