from dataclasses import replace

import pytest

from decisis import Case, DecisisError, JudgmentPredictor, read
from decisis.corpus.records import Penalty, Term
from decisis.judgment.evaluation.protocol import CaseFilter, SplitCounts, case_row
from decisis.judgment.settings import JudgmentSettings


def case(text, articles="1", charges="甲"):
    return Case(text, text, articles=tuple(articles), charges=tuple(charges), term=Term(6))


TRAINING = [
    case("一 二"),
    case("三"),
    case("经二审", "12"),
    case("四", charges="甲乙"),
    case("五", "1", "乙"),
    case("六", "2", "乙"),
]


def test_each_rule_counts_what_it_drops():
    case_filter = CaseFilter(2)
    # Labels are counted once, before any rare one is dropped, so 乙 has two cases and stays.
    assert [c.text for c in case_filter.training(TRAINING)] == ["一 二", "三", "五"]
    held_out = [case("一二"), case("七", "3"), case("八"), case("八")]
    assert len(list(case_filter.held_out("test", held_out))) == 3
    report = case_filter.report()
    assert report.splits == {
        "train": SplitCounts(read=6, second_instance=1, several_labels=1, rare_label=1, kept=3),
        "test": SplitCounts(read=4, rare_label=1, kept=3, duplicates=1),
    }
    assert report.labels == {"articles": 1, "charges": 2, "terms": 1}


def test_a_kept_case_keeps_what_cails_layout_lacks():
    suspended = replace(
        case("一"), probation=12, penalty=Penalty.DETENTION, numbers=("（2019）1号",)
    )
    assert list(CaseFilter(1).training([suspended])) == [suspended]


def test_without_a_count_nothing_is_dropped():
    assert list(CaseFilter(None).training(TRAINING)) == TRAINING


def test_a_filter_that_drops_every_case_raises():
    with pytest.raises(DecisisError, match="Lower `min_count`"):
        JudgmentPredictor(method="svm", protocol="paper").fit(TRAINING)


def test_explicit_settings_override_the_papers_protocol():
    paper = JudgmentSettings(protocol="paper")
    assert (paper.min_count, paper.epochs, paper.patience) == (100, 16, 0)
    assert JudgmentSettings(protocol="paper", min_count=25).min_count == 25


def test_cail_with_a_count_of_25_is_cail_single(shared):
    def cases(corpus, split):
        return read(shared / "data" / corpus / f"{split}.jsonl.xz")

    def rows(found):
        return [case_row(replace(case, id="")) for case in found]

    case_filter = CaseFilter(25)
    assert rows(case_filter.training(cases("cail", "train"))) == rows(cases("cail_single", "train"))
    for split in ("valid", "test"):
        assert rows(case_filter.held_out(split, cases("cail", split))) == rows(
            cases("cail_single", split)
        )
    assert case_filter.report().labels == {"articles": 41, "charges": 44, "terms": 11}
