"""The law's own model, and the options that apply the law, through the API."""

from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import servers

import decisis
from decisis.samples import sample
from decisis.server.registry import Registry

FACTS = sample("facts_zh.txt").read_text("utf-8")
LAW = "/v1/models/law:cn"


def ask(client, model=LAW, **options):
    return client.post(f"{model}/predict", json={"options": options}).json()


def test_the_laws_answer_is_the_librarys_with_no_notice_and_no_fictional_precedent(client):
    answer = client.post(
        f"{LAW}/predict", json={"text": FACTS, "options": {"precedents": 3}}
    ).json()
    model = decisis.load("law:cn")
    assert answer.pop("model") == {"name": "law:cn", "version": model.header.data_hash[:12]}
    assert answer == model.predict({"id": 1, "text": FACTS})[0].to_dict()
    assert answer["date"] == "2016-09-12"


def test_the_list_of_models_says_what_can_be_given(client):
    models = {model["name"]: model for model in client.get("/v1/models").json()}
    assert (models["law:cn"]["example"], models["law:cn"]["notice"]) == (FACTS, None)
    assert models["subjects-en"]["overrides"] is None
    for name in ("law:cn", "judgment-zh"):
        can = models[name]["overrides"]
        assert len(can["charges"]) >= 483
        assert (can["amounts"]["deaths"], can["circumstances"]["firearm"]) == ("people", "持枪")
        assert len(can["provinces"]) == 31
        everything = {
            "charges": can["charges"],
            "amounts": dict.fromkeys(can["amounts"], 3),
            "circumstances": dict.fromkeys(can["circumstances"], True),
            "province": can["provinces"][-1],
        }
        assert "charges" in ask(client, f"/v1/models/{name}", **everything)


@pytest.mark.parametrize("model", [LAW, "/v1/models/judgment-zh"])
def test_a_charge_needs_no_text(client, model):
    answer = ask(client, model, charges=["受贿"], amounts={"money": 3_500_000})
    assert answer["tier"]["least_months"] == 120
    assert ask(client, model, charges=["受贿"])["questions"][0]["names"] == ["money"]
    assert ask(client, model)["detail"].startswith("text: Field required")


def test_requests_that_arrive_together_keep_their_own_dates(client):
    dates = ["2021-02-28", "2021-03-01"] * 16  # the offence exists from the second
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda day: ask(client, charges=["高空抛物"], date=day), dates))
    assert [answer["date"] for answer in answers] == dates
    assert [answer.get("reason_code") for answer in answers] == ["no-offence", None] * 16


def test_a_date_reaches_the_model_from_a_batch_and_an_upload(client):
    body = {"documents": [FACTS], "options": {"date": "2020-01-02"}}
    upload = {"files": {"file": ("a.txt", FACTS)}, "data": {"options": '{"date": "2020-01-02"}'}}
    for reply in (client.post(f"{LAW}/batch", json=body), client.post(f"{LAW}/upload", **upload)):
        assert reply.json()["answers"][0]["date"] == "2020-01-02"


@pytest.mark.parametrize(
    ("setting", "value"),
    [("date", "2019-13-01"), ("province", "Bavaria"), ("age", -1), ("charges", ["theft"])],
)
def test_a_bad_fact_is_the_setting(client, setting, value):
    failure = ask(client, **{"charges": ["盗窃"], setting: value})
    assert (failure["code"], failure["setting"]) == ("bad-setting", setting)


def test_the_command_serves_the_law_with_a_provinces_own_figures(tmp_path):
    table = tmp_path / "provinces.csv"
    table.write_text("province,offence,tier,amount,figure\n西藏,盗窃,2,money,35000\n", "utf-8")
    with (
        servers.service("law:cn", "--provinces", table) as (url, _),
        httpx2.Client(base_url=url, timeout=60, trust_env=False) as client,
    ):
        answer = ask(client, charges=["盗窃"], amounts={"money": 36000}, province="西藏")
    assert answer["tier"]["least_months"] == 36


def test_the_services_tables_of_the_law_do_not_reach_a_papers_model(
    connect, quick_models, tmp_path
):
    (statute := tmp_path / "statute.jsonl").write_text(
        '{"article": "264", "text": "盗窃"}', "utf-8"
    )
    registry = Registry(law_files={"statute": statute})
    registry.add_model(path := quick_models["judgment"])
    reply = connect(registry).post(f"/v1/models/{path.stem}/predict", json={"text": FACTS})
    assert reply.json()["charges"] == decisis.load(path).predict(FACTS)[0].to_dict()["charges"]
