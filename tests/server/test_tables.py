import json

from decisis.server.registry import Registry


def test_a_tables_whole_numbers_stay_whole(connect):
    rows = [{"id": "007", "months": 12, "score": 0.5}, {"id": "b", "months": None, "score": 1}]
    reply = connect(Registry()).post("/v1/table.csv", files={"rows": json.dumps(rows)})
    assert reply.content.decode("utf-8-sig").split() == ["id,months,score", "007,12,0.5", "b,,1"]


def test_a_number_too_large_for_a_cell_is_no_internal_error(connect):
    rows = json.dumps([{"months": 10**400}])
    assert connect(Registry()).post("/v1/table.xlsx", files={"rows": rows}).status_code == 200
