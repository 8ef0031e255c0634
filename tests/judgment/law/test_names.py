import json
import lzma
import random
from datetime import date
from itertools import combinations, product

import pytest

from decisis.judgment.law.names import articles_of, former_name_until, resolve
from decisis.judgment.law.offences import offences
from decisis.judgment.law.table_rows import TABLES, read_rows

DRUGS = "走私、贩卖、运输、制造毒品"
PROCEEDS = "掩饰、隐瞒犯罪所得、犯罪所得收益"


@pytest.mark.parametrize(
    ("written", "offence"),
    [
        ("盗窃罪", "盗窃"),
        ("侮辱", "侮辱"),
        (" [走私，贩卖,运输和制造]毒品罪 ", DRUGS),
        ("贩卖毒品罪", DRUGS),
        ("运输、贩卖毒品", DRUGS),
        ("掩饰隐瞒犯罪所得", PROCEEDS),
        ("收购赃物", PROCEEDS),
        ("包庇", "窝藏、包庇"),
        ("伪造公司印章", "伪造公司、企业、事业单位、人民团体印章"),
        ("虚开增值税专用发票", "虚开增值税专用发票、用于骗取出口退税、抵扣税款发票"),
        ("非法制造发票", "非法制造、出售非法制造的发票"),
        ("故意销毁会计帐簿", "隐匿、故意销毁会计凭证、会计账簿、财务会计报告"),
        ("内幕交易", "内幕交易、泄露内幕信息"),
        ("容留卖淫", "引诱、容留、介绍卖淫"),
        ("偷越边境", "偷越国（边）境"),
        ("组织他人偷越国(边)境", "组织他人偷越国（边）境"),
        ("抢劫（未遂）罪", "抢劫"),
        ("帮信罪", "帮助信息网络犯罪活动"),
        ("偷税", "逃税"),
    ],
)
def test_names_as_courts_write_them(written, offence):
    assert resolve(written) == (offence,)


@pytest.mark.parametrize(
    "written",
    [
        *("", "罪", "、", "theft", "经济犯", "毒品", "非法", "非法持有", "走私、贩卖", "票据承兑"),
        *("盗窃、抢夺", "盗窃、侮辱", "伪造印章", "贩卖淫秽物品", "贩卖毒品罪、容留他人吸毒罪"),
    ],
)
def test_fragments_and_ambiguous_names_resolve_to_nothing(written):
    assert resolve(written) == ()


def test_a_heading_spans_several_offences():
    assert {"组织卖淫", "引诱、容留、介绍卖淫"} < set(resolve("组织、强迫、引诱、容留、介绍卖淫"))
    assert len(resolve("走私罪")) == 10


def test_no_name_in_the_tables_hides_another():
    for name in offences():
        assert resolve(f"{name}罪") == (name,)
    for row in read_rows(TABLES / "names.csv", dict):
        assert resolve(row["name"]) == tuple(row["offence"].split(";"))
        assert set(resolve(row["name"])) <= set(offences())
        assert bool(row["until"]) == (row["kind"] == "former")


@pytest.mark.parametrize(
    "parts",
    [
        ("走私、贩卖、运输、制造", "毒品"),
        ("非法", "制造、买卖、运输、邮寄、储存", "枪支、弹药、爆炸物"),
        ("伪造、变造、买卖", "国家机关", "公文、证件、印章"),
        ("盗窃、抢夺、毁灭", "国家机关", "公文、证件、印章"),
        ("生产、销售", "伪劣", "农药、兽药、化肥、种子"),
        ("非法", "收购、运输", "盗伐、滥伐", "的林木"),
    ],
)
def test_every_selection_from_a_name_resolves_to_it(parts):
    def selections(part):
        words = part.split("、")
        return ["、".join(c) for n in range(len(words)) for c in combinations(words, n + 1)]

    for chosen in product(*map(selections, parts)):
        assert resolve("".join(chosen)) == ("".join(parts),), chosen


def test_two_offences_in_one_string_are_not_taken_for_a_third():
    draw = random.Random(0)
    for _ in range(500):
        assert resolve("、".join(draw.sample(list(offences()), 2))) == ()


@pytest.mark.parametrize(
    ("name", "until"),
    [
        ("偷税罪", date(2009, 10, 16)),
        ("非法收购珍贵、濒危野生动物", date(2021, 3, 1)),
        *((name, None) for name in ("销售假药", "盗窃", "帮信", "unknown")),
    ],
)
def test_when_a_name_went_out_of_use(name, until):
    assert former_name_until(name) == until


@pytest.mark.parametrize(
    ("charge", "expected"),
    [
        ("危险驾驶", ["133-1"]),
        ("贩卖毒品", ["347"]),
        ("贪污", ["382", "383"]),
        ("没有这个", []),
    ],
)
def test_articles_of_a_charge(charge, expected):
    assert articles_of(charge) == expected


def test_the_charges_of_real_cases_resolve(shared):
    charges = set((shared / "data/cail/accu.txt").read_text(encoding="utf-8").split())
    with lzma.open(shared / "data/cn_recent/cases.jsonl.xz", "rt", encoding="utf-8") as lines:
        charges.update(name for line in lines for name in json.loads(line)["charges"])
    assert {name for name in charges if not resolve(name)} == {"经济犯"}
