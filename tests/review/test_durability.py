from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx2
import servers

from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents
from decisis.review.exchange import export_entries


def test_killing_the_service_under_load_loses_no_acknowledged_verdict(queued, location, model_path):
    keys, acknowledged = [key for key, _ in stored_documents(queued)], []
    queued.close()  # so that nothing but the killed process has the file open

    def work(editor):
        with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
            for key in cycle(keys):
                body = {"editor": editor, "key": key, "labels": {"Theft": True, "Fraud": False}}
                body["overrule"] = True
                try:
                    reply = client.post("/v1/review/subjects/settle", json=body)
                except httpx2.TransportError:
                    return
                acknowledged.append(reply.raise_for_status().json()["uid"])
                if len(acknowledged) >= 100:
                    process.kill()

    with (
        servers.service(model_path, "--review", location) as (url, process),
        ThreadPoolExecutor(8) as pool,
    ):
        list(pool.map(work, "abcdefgh"))
        assert process.wait() == -9

    with ReviewDatabase(location) as reopened:
        entries = {entry["uid"]: entry for entry in export_entries(reopened)}
    assert len(acknowledged) >= 100
    assert set(acknowledged) <= entries.keys()
    assert {len(entry["verdicts"]) for entry in entries.values()} == {2}
