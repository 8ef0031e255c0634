import json

import pytest

from decisis import DecisisError
from decisis.review.database import ReviewDatabase
from decisis.review.exchange import import_entries

ENTRY = {"kind": "skip", "key": "a" * 32, "id": "1", "editor": "first", "audit": False}
BAD_ROWS = {
    "nested": "[" * 100_000,
    "before year 1": json.dumps(ENTRY | {"at": "0001-01-01T00:00:00+05:00"}),
}


@pytest.mark.parametrize("row", BAD_ROWS.values(), ids=BAD_ROWS)
def test_a_row_that_cannot_be_stored_is_named(row, tmp_path):
    (path := tmp_path / "verdicts.jsonl").write_text(f"{json.dumps(ENTRY)}\n{row}")
    with (
        ReviewDatabase(tmp_path / "review.sqlite", create=True) as database,
        pytest.raises(DecisisError, match="row 2: not a review entry"),
    ):
        import_entries(database, path)
