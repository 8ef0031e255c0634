import pytest

from decisis.demo import DEMOS

NAME = next(name for name, (_, corpus, _) in DEMOS.items() if corpus == "decisions_en.jsonl")


@pytest.fixture
def post(client):
    return lambda path, **body: client.post(f"/v1/{path.format(NAME)}", json=body)


def test_a_search_with_filters_has_totals_counts_and_passages(post):
    body = {"query": '"Theft Act 1968"', "area": "Criminal", "limit": 1}
    page = post("indexes/{}/search", **body).json()
    assert page["counts"]["area"] == {"Criminal": page["total"]}
    assert "Theft Act 1968" in page["entries"][0]["passage"]["text"]
    assert post("indexes/{}/search", query="wages " * 1000).json()["total"] > 0
    assert post("indexes/{}/search", since="May").status_code == 422


def test_a_verdict_reaches_the_index_at_once_and_so_does_its_undo(post):
    card = post("review/{}/next", editor="first").json()["card"]
    before = post("indexes/{}/document", id=card["id"]).json()["labels"]
    verdict = {"key": card["key"], "uid": card["uid"], "labels": {"Costs": True}}
    for _ in range(2):
        assert post("review/{}/settle", editor="first", **verdict).json()["uid"] == card["uid"]
    [hit] = post("indexes/{}/browse", label="Costs").json()["entries"]
    assert (hit["id"], hit["labels"], hit["reviewed"]) == (card["id"], ["Costs"], True)
    assert "Costs" not in post("indexes/{}/browse", label=before[0]).json()["counts"]["label"]

    stale = post("review/{}/settle", editor="second", key=card["key"], labels={})
    assert (stale.status_code, stale.json()["code"]) == (409, "conflict")
    post("review/{}/undo", editor="first")
    assert post("indexes/{}/document", id=card["id"]).json()["labels"] == before
    assert "Costs" not in post("indexes/{}/browse").json()["counts"]["label"]
