import pytest
from hypothesis import given
from hypothesis import strategies as st

import decisis
from decisis.samples import sample
from decisis.similar.acts import Acts
from decisis.similar.dates import parse_date
from decisis.similar.headings import read_heading

TEXTS = [
    "Art 9 of the Constitution of the Republic of Singapore. The doubt was reasonable.",
    "See [2012] SGCA 39 on Art 9 of the Singapore Constitution: beyond\nreasonable doubt.",
    "Art 9 of the Constitution does not decide the custody of children.",
    "Art 9 of the Indian Constitution. The tenants were evicted by the landlord.",
]
DECISIONS = [
    ("2012_SGCA_39", "SGCA", "2012-07-25", "Crime", TEXTS[0]),
    ("2014_SGHC_7", "SGHC", "2014-01-08", "Crime", TEXTS[1]),
    ("2015_SGHC_1", "SGHC", "31.12.2015", "Family", TEXTS[2]),
    ("2016_SGHC_2", "SGHC", None, "Family", TEXTS[3]),
]
JUDGMENT = (
    "某市某区人民法院 刑事判决书 （2019）京0101刑初{n}号 "
    "公诉机关某区人民检察院。 被告人{name}，男。 "
    "经审理查明，被告人{name}在商场内窃取他人手机一部，价值人民币{value}元。 "
    "本院认为，被告人{name}的行为已构成盗窃罪。依照《中华人民共和国刑法》第二百六十四条、第六十七条"
    "之规定，判决如下： 被告人{name}犯盗窃罪，判处有期徒刑八个月，并处罚金人民币二千元。 "
    "如不服本判决，可提出上诉。 审判员 某某 二〇一九年五月六日"
)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    index = decisis.Index(tmp_path_factory.mktemp("search") / "a.index", language="en")
    index.add(
        dict(zip(("id", "court", "date", "labels", "text"), row, strict=True)) for row in DECISIONS
    )
    return index


@pytest.mark.parametrize(
    ("query", "filters", "rows"),
    [
        ("2012_SGCA_39", {}, [0, 1]),
        ("[2012] SGCA 39", {}, [0, 1]),
        ("[2012] sgca 39", {"court": "sghc"}, [1]),
        ("[2012] SGCA 3", {}, []),
        ('"reasonable doubt"', {}, [1]),
        ("“reasonable doubts”", {}, []),
        ('"Art 9" custody', {}, [2]),
        ("tenant eviction", {}, [3]),
        ("landlord custody", {}, []),
        ("a landlord wants to evict his tenant quickly", {}, [3]),
        ("", {}, [2, 1, 0, 3]),
        ("", {"since": "2014"}, [2, 1]),
        ("", {"since": "2012. 7. 26.", "until": "2015年12月30日"}, [1]),
        ("", {"until": "2014-01"}, [1, 0]),
        ("", {"since": "2012-07-26", "until": "2015-12-30"}, [1]),
        ("", {"provision": "Constitution § 9"}, [2, 1, 0]),
        ("", {"provision": "Article 9 of the Singapore Constitution", "label": "crime"}, [1, 0]),
        ("", {"provision": "Constitution of India"}, [3]),
        ("?!", {}, []),
    ],
)
def test_what_is_found(index, query, filters, rows):
    found = index.search(query, **filters)
    assert [hit.id for hit in found.entries] == [DECISIONS[row][0] for row in rows]
    assert found.total == sum(found.counts["label"].values()) == len(rows)


def test_counts_follow_the_query_and_an_act_has_one_entry(index):
    counts = index.search(court="SGHC").counts
    assert counts["label"] == index.counts(court="SGHC") == {"Family": 2, "Crime": 1}
    assert counts["year"] == {"2014": 1, "2015": 1}
    assert counts["act"] == {"Constitution": 2, "Indian Constitution": 1}
    assert index.counts("provision")["Constitution § 9"] == 3


def test_the_passage_marks_what_matched(index):
    [hit] = index.search('"beyond reasonable doubt"').entries
    text = index.text(hit.id)
    assert hit.passage.text == text[hit.passage.start : hit.passage.end]
    assert [text[start:end] for start, end in hit.passage.marks] == ["beyond\nreasonable doubt"]


@pytest.mark.parametrize(
    "query", ["claimant", '"the claimant"', "she was dismissed without notice or wages"]
)
def test_pages_add_up_to_the_total(english, query):
    whole = english.search(query, limit=1000)
    pages = [english.search(query, offset=at, limit=5) for at in range(0, 55, 5)]
    assert [hit.id for page in pages for hit in page.entries] == [hit.id for hit in whole.entries]
    assert {page.total for page in pages} == {len(whole.entries)} and whole.total > 5


@given(st.data())
def test_a_phrase_finds_what_a_scan_finds(english, decisions, data):
    def words(text):
        return "".join(c if c.isalnum() else " " for c in text.lower()).split()

    tokens = words(data.draw(st.sampled_from(decisions)).text)
    start = data.draw(st.integers(0, len(tokens) - 1))
    phrase = " ".join(tokens[start : start + data.draw(st.integers(1, 4))])
    expected = {d.id for d in decisions if f" {phrase} " in f" {' '.join(words(d.text))} "}
    found = english.search(f'"{phrase}"', limit=100).entries
    assert {hit.id for hit in found if hit.passage} == expected


@given(st.lists(st.sampled_from([*"\"'*^:(){}-+\\\0\ud83d§²İ盗 ", "NEAR", "AND", "text", "9"])))
def test_a_query_is_only_text(index, parts):
    query = "".join(parts)
    assert index.search(query).total >= index.search(query, provision="Constitution").total


@pytest.mark.parametrize(
    ("cited", "written", "expected"),
    [
        ({"Theft Act 1968": 5, "Theft Act": 2}, "Theft Act", "Theft Act 1968"),
        ({"Theft Act 1968": 5, "Theft Act 1978": 3, "Theft Act": 2}, "Theft Act", "Theft Act"),
        ({"Theft Act 1968": 5}, "Theft Act 1978", None),
        ({"Arbitration Act": 40, "Arbitration Act 1996": 9}, "Arbitration Act", "Arbitration Act"),
        ({"Evidence Act": 9}, "evidence act 1893", "Evidence Act"),
        (
            {"Penal Code": 9, "Malaysian Penal Code": 2},
            "Penal Code of Malaysia",
            "Malaysian Penal Code",
        ),
        ({"Misuse of Drugs Act": 9, "MDA": 12}, "MDA", "Misuse of Drugs Act"),
    ],
)
def test_the_names_of_an_act(cited, written, expected):
    assert Acts(cited, "Singapore").name_of(written) == expected


@pytest.mark.parametrize(
    ("written", "day"),
    [
        *(
            (w, "2019-05-16")
            for w in ("2019-05-16 00:00:00", "16 May 2019", "May 16, 2019", "43601")
        ),
        *(
            (w, "2019-05-16")
            for w in ("2019. május 16.", "2019年5月16日", "16/05/2019", "5/16/2019")
        ),
        ("2019", "2019"),
        ("05/06/2019", None),
        ("2019-02-30", None),
    ],
)
def test_dates_as_people_write_them(written, day):
    assert parse_date(written) == day


def test_a_heading_gives_its_own_court_date_and_citation():
    text = (
        "[Note: the appeal was dismissed. See [2021] UKSC 3.]\nIN THE HIGH COURT OF JUSTICE\n"
        "Neutral Citation Number: [2019] EWHC 694 (Ch)\nHearing date: 2 April 2019\n"
        "Date: 16 May 2019\n1. On 3 March 2017 the claimant fell.\n4 June 2020"
    )
    own = {"citation": "[2019] EWHC 694 (Ch)", "court": "EWHC", "date": "2019-05-16"}
    assert read_heading(text) == own
    assert read_heading("On 28 May 1997 the applicant appealed to the District Court.") == {}


def test_whole_chinese_judgments_are_cases_and_rank_by_amount_not_by_name(tmp_path):
    index = decisis.Index(tmp_path / "zh.index")
    cases = [("王某", 90000), ("黄某", 2100), ("李建国", 30000)]
    index.add(
        JUDGMENT.format(n=n, name=name, value=value) for n, (name, value) in enumerate(cases, 1)
    )
    [hit] = index.search("(2019)京0101刑初2号").entries
    assert (hit.id, hit.court, hit.date) == ("2", "某市某区人民法院", "2019-05-06")
    assert (hit.labels, hit.articles, hit.term.months, hit.fine) == (["盗窃"], ["264"], 8, 2000)
    assert index.search("“取他人手”").total == index.search("窃取 手机").total == 3

    def nearest(name, value):
        return index.similar(f"被告人{name}窃取他人手机一部，价值人民币{value}元。")

    assert nearest("王某", 2000) == nearest("黄某", 2000) == nearest("李建国", 2000)
    assert [match.id for match in nearest("王某", 2000)] == ["2", "3", "1"]
    assert [match.id for match in nearest("黄某", 80000)] == ["1", "3", "2"]


@pytest.mark.parametrize(
    "article", ["264", "Article 264", "第264条", "第二百六十四条", "刑法 § 264", "《刑法》第264条"]
)
def test_an_article_leads_to_its_cases(tmp_path, article):
    index = decisis.Index(tmp_path / "zh.index")
    index.add(cases := list(decisis.read(sample("cases_zh.jsonl"))))
    assert (
        index.browse(provision=article).total == sum("264" in case.articles for case in cases) > 0
    )
