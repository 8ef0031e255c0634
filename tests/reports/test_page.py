import json
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import decisis
from decisis import Label
from decisis.corpus.records import Term
from decisis.samples import sample

MARKUP = '<img src="x">&amp;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def decisions():
    return list(decisis.read(sample("decisions_en.jsonl")))


@pytest.fixture(scope="module")
def classifier(decisions):
    return decisis.SubjectClassifier().fit(decisions)


def section(report, title):
    return next(section for section in report.sections if section.title == title)


def test_a_mislabelled_decision_is_the_worst_mistake_with_its_evidence(classifier, decisions):
    mislabelled = replace(
        decisions[0], id=MARKUP, text=MARKUP + decisions[0].text, labels=(Label(MARKUP),)
    )
    corpus = [*decisions[1:], mislabelled]
    report = decisis.report(classifier, iter(corpus))
    assert report.evaluation == classifier.evaluate(corpus)

    worst = section(report, "Worst mistakes").mistakes[0]
    wrong, missed = worst.labels
    assert (worst.id, missed.status, missed.label) == (MARKUP, "missed", MARKUP)
    assert (wrong.status, wrong.label) == ("wrong", "Negligence")
    assert [MARKUP, "Negligence", 1, 100] in section(report, "Most-confused pairs").tables[0].rows

    page = Page(report.html())
    assert wrong.evidence[0].text[:100] in page.text
    assert MARKUP in page.text
    assert page.tags.count("svg") == 2
    assert not {"img", "script", "link"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)


def test_the_threshold_table_agrees_with_evaluate(classifier, decisions):
    corpus = [
        replace(d, labels=tuple(Label(n.upper()) for n in e.label_names), complete=i % 3 > 0)
        for i, (d, e) in enumerate(
            zip(decisions, sorted(decisions, key=lambda d: d.area), strict=True)
        )
    ]
    table = section(decisis.report(classifier, corpus), "Precision and recall by threshold").tables[
        0
    ]
    for threshold, _, *rates in table.rows[::4]:
        scores = classifier.evaluate(corpus, threshold=float(threshold)).scores["subject"]
        assert rates == list(dict(scores.micro).values())


def test_a_model_that_gives_no_label_still_gets_a_page(classifier):
    report = decisis.report(classifier, [{"text": "", "labels": ["Theft"]}])
    assert "The model gave no label." in report.html()


@pytest.mark.parametrize("method", ["default", "svm"])
def test_a_judgment_report_names_the_worst_charge_and_sentence(method):
    cases = list(decisis.read(sample("cases_zh.jsonl")))
    model = decisis.JudgmentPredictor(method=method).fit(cases)
    corpus = [
        replace(cases[0], id="abstained", text=""),
        replace(cases[1], id="charge", charges=("诈骗",)),
        replace(cases[1], id="life", term=Term(life=True), charges=("盗窃(未遂)",)),
        *cases[2:20],
    ]
    report = decisis.report(model, corpus)
    assert report.evaluation == model.evaluate(corpus)
    worst = {mistake.id: mistake for mistake in section(report, "Worst charges").mistakes}
    found = [(result.status, result.label) for result in worst["charge"].labels]
    assert found == [("wrong", "盗窃"), ("missed", "诈骗")]
    assert bool(worst["charge"].labels[0].evidence) == (method == "default")
    life = next(m for m in section(report, "Worst sentences").mistakes if m.id == "life")
    assert life.remark.startswith("The court gave death or life; the model expected")
    assert [(result.status, result.label) for result in life.labels] == [("right", "盗窃")]
    assert Page(report.html()).tags.count("svg") == 3


def test_the_command_writes_the_page_beside_its_usual_output(run_cli, classifier, tmp_path):
    classifier.save(model := tmp_path / "model.decisis")
    command = ("evaluate", model, sample("decisions_en.jsonl"), "--json", "--report")
    assert json.loads(run_cli(*command, tmp_path / "report.html").out)["documents"] == 48
    assert "Unfair dismissal" in Page((tmp_path / "report.html").read_text("utf-8")).text
    assert "is also an input" in run_cli(*command, model).err
    assert "ends in .html" in run_cli(*command, model.with_suffix(".pdf")).err
    assert decisis.load(model).header == classifier.header
