import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import decisis
from decisis import DecisisError, Index, Label
from decisis.archive.identity import text_digest
from decisis.corpus.records import Source, Term
from decisis.samples import sample
from decisis.similar.tagging import Correction

QUERY = sample("decision_en.txt").read_text("utf-8")
ORCHIDS = {"id": "new", "text": "The orchids in the greenhouse withered.", "labels": ["Plants"]}


def test_the_nearest_decisions_share_the_subjects(english):
    found = english.similar(QUERY)
    assert len(found) == 5
    assert set(found[0].labels) == {"Unfair dismissal", "Unpaid wages"}
    assert {match.area for match in found} == {"Employment"}
    assert [match.score for match in found] == sorted((m.score for m in found), reverse=True)


def test_each_decision_finds_itself_first(english, decisions):
    assert all(english.similar(d.text, top=1)[0].id == d.id for d in decisions)


@pytest.mark.parametrize("text", ["", "12 34", "被告人盗窃他人财物", "xylophone zeppelin"])
def test_an_unrelated_text_has_no_match(english, text):
    assert english.similar(text) == []


@pytest.mark.parametrize(
    ("wanted", "passes"),
    [
        ({"label": " unpaid  WAGES"}, lambda d: "Unpaid wages" in d.label_names),
        ({"area": "Criminal"}, lambda d: d.area == "Criminal"),
        ({"provision": "Theft Act 1968"}, lambda d: "Theft Act 1968" in d.text),
        ({"provision": "s 82 of the Theft Act 1968"}, lambda d: False),
        ({"provision": "s 11 of the Limitation Act 1980"}, lambda d: "Limitation Act" in d.text),
        ({"provision": "Limitation Act 1980 § 11"}, lambda d: "Limitation Act" in d.text),
        ({"label": "Fraud", "area": "Civil"}, lambda d: False),
    ],
)
def test_filters(english, decisions, wanted, passes):
    expected = {d.id for d in decisions if passes(d)}
    assert {match.id for match in english.similar(QUERY, top=100, **wanted)} == expected
    assert {entry.id for entry in english.browse(limit=100, **wanted).entries} == expected


def test_hungarian_filters_take_citations_and_decomposed_accents(tmp_path):
    index = Index(tmp_path / "hu.index")
    index.add(sample("decisions_hu.jsonl"))
    label = unicodedata.normalize("NFD", "Hibás teljesítés")
    text = sample("decision_hu.txt").read_text("utf-8")
    found = index.similar(text, label=label, provision="Ptk. 6:157. §")
    assert index.language == "hu"
    assert index.browse(area="Büntetõjog").total == 16
    assert found
    assert all("2013. évi V. törvény § 6:157 (1)" in match.provisions for match in found)


def test_cases_keep_their_judgments(tmp_path):
    index = Index(tmp_path / "zh.index")
    index.add(sample("cases_zh.jsonl"))
    facts = sample("facts_zh.txt").read_text("utf-8")
    assert index.holds_cases
    assert {tuple(match.labels) for match in index.similar(facts)} == {("盗窃",)}
    assert {tuple(match.labels) for match in index.similar(facts, provision="266")} == {("诈骗",)}
    entry = index.get("zh-02")
    assert (entry.articles, entry.term, entry.fine) == (["264"], Term(37), 10000)


def test_browsing_pages_through_a_label(english, decisions):
    thefts = [d.id for d in reversed(decisions) if "Theft" in d.label_names]
    thefts.sort(key=lambda name: english.get(name).date or "", reverse=True)
    pages = [english.browse(label="Theft", offset=at, limit=4) for at in (0, 4, 8, 12)]
    assert [entry.id for page in pages for entry in page.entries] == thefts
    assert {page.total for page in pages} == {english.counts()["Theft"]} == {len(thefts)}
    assert english.counts("area") == {"Civil": 16, "Criminal": 16, "Employment": 16}
    assert english.browse().total == len(english) == 48


def test_getting_by_id(english, decisions):
    assert english.text("en-01") == decisions[0].text
    assert english.get("en-01").subject == decisions[0].subject
    assert english.get("absent") is english.text("absent") is None


def test_another_reader_sees_documents_come_and_go(copy):
    reader = Index(copy.path)
    before = reader.similar(QUERY)
    assert copy.add(ORCHIDS).added == 1
    assert reader.similar("withered orchids")[0].id == "new"
    copy.remove("new")
    assert reader.similar("withered orchids") == []
    assert "Plants" not in reader.counts()
    assert reader.similar(QUERY) == before


def test_an_id_is_replaced_only_when_asked(copy):
    changed = ORCHIDS | {"id": "en-01"}
    with pytest.raises(DecisisError, match='another document with the id "en-01"'):
        copy.add([ORCHIDS, changed])
    assert "new" not in copy
    assert copy.add(changed, replace=True).replaced == 1
    assert copy.add(changed).unchanged == 1
    assert (len(copy), copy.get("en-01").labels) == (48, ["Plants"])


def test_the_last_of_one_id_wins_when_replacing(copy, decisions):
    copy.add([ORCHIDS | {"id": "en-01"}, decisions[0]], replace=True)
    assert copy.text("en-01") == decisions[0].text


def test_removing_an_unknown_id_removes_nothing(copy):
    with pytest.raises(DecisisError, match='no "absent"'):
        copy.remove("en-01", "absent")
    assert len(copy) == 48


def test_an_index_that_grew_ranks_like_one_made_at_once(english, decisions, tmp_path):
    grown = Index(tmp_path / "grown.index")
    for part in (decisions[:1], decisions[1:10], decisions[10:]):
        grown.add(part)
    assert grown.similar(QUERY) == english.similar(QUERY)


def test_a_model_labels_only_what_has_no_labels(tmp_path, decisions, labeller):
    theft = next(d for d in decisions if d.label_names == ["Theft"])
    bare = replace(theft, labels=(), complete=False)
    refused = replace(bare, id="refused", labels=(Label("Theft", Source.EDITOR, applies=False),))
    index = Index(tmp_path / "a.index")
    index.add([bare, refused, replace(theft, id="given", labels=(Label("Mine"),))], model=labeller)
    assert (index.get(bare.id).labels, index.get(bare.id).predicted) == (["Theft"], True)
    assert (index.get("given").labels, index.get("given").predicted) == (["Mine"], False)
    assert "Theft" not in index.get("refused").labels


def test_odd_text_comes_back_as_given(copy):
    text = "nul \0, half a pair \ud83d, '); DROP TABLE contents; --"
    copy.add([{"id": "é\ud83d'", "text": text}, {"id": "empty", "text": ""}])
    assert copy.text("é\ud83d'") == text
    assert copy.text("empty") == ""


def test_threads_query_while_another_writes(copy):
    expected = copy.similar(QUERY, top=1)[0].id
    with ThreadPoolExecutor(6) as pool:
        writes = [pool.submit(copy.add, ORCHIDS | {"id": f"n{n}"}) for n in range(3)]
        found = set(pool.map(lambda _: copy.similar(QUERY, top=1)[0].id, range(30)))
    assert found == {expected}
    assert sum(write.result().added for write in writes) == len(copy) - 48 == 3


def test_bad_arguments_get_a_message(english, tmp_path):
    with pytest.raises(DecisisError, match="top cannot be 0"):
        english.similar(QUERY, top=0)
    with pytest.raises(DecisisError, match="holds english text"):
        Index(english.path, language="hu")
    with pytest.raises(DecisisError, match="no such index"):
        Index.open(tmp_path / "absent.index")
    with pytest.raises(DecisisError, match="no such file"):
        decisis.Index(tmp_path / "new.index").update(tmp_path / "absent")
    assert not list(tmp_path.glob("*.index"))


def test_a_mistake_in_python_is_not_blamed_on_the_file(tmp_path):
    index = Index(tmp_path / "a.index")
    index.add(QUERY)
    with pytest.raises(DecisisError, match="takes one text"):
        index.similar(sample("decision_en.txt"))
    assert index.text(1) == QUERY
    index.remove(1)
    assert len(index) == 0


def test_a_text_in_a_language_that_no_document_has_is_declined(copy):
    hungarian = sample("decision_hu.txt").read_text("utf-8")
    [found] = copy.stream([hungarian])
    assert (found.similar, found.language, copy.similar(hungarian)) == ([], "hu", [])
    assert found.reason == "The text is in Hungarian, and this index has seen only English."
    copy.add({"id": "hu", "text": hungarian})
    assert copy.similar(hungarian)[0].id == "hu"


def test_columns_stay_with_a_document(copy):
    row = {"id": "new", "text": "A drone flew over the vineyard.", "title": "A v B", "judge": "J"}
    copy.add(row, keep_columns="judge")
    [found] = copy.stream({"text": row["text"], "court": "High Court"})
    assert found.metadata == {"court": "High Court"}
    assert found.similar[0].metadata == copy.get("new").metadata == {"title": "A v B", "judge": "J"}


def test_many_texts_get_the_matches_that_each_gets_alone(english, decisions):
    texts = [document.text for document in decisions[:40]]
    texts[3:3] = ["", next(iter(decisis.read(sample("decisions_hu.jsonl")))).text]
    found = list(english.stream(texts, top=7))
    assert [answer.similar for answer in found] == [english.similar(t, top=7) for t in texts]
    assert [at for at, answer in enumerate(found) if answer.reason] == [4]


def test_corrected_labels_change_the_ranking_of_an_open_index(copy, decisions):
    before = copy.similar(decisions[0].text)
    copy.correct([Correction([text_digest(decisions[0].text)], True, {"Salvage": True})])
    after = copy.similar(decisions[0].text)
    assert after == decisis.Index(copy.path).similar(decisions[0].text)
    assert after[1].score < before[1].score
