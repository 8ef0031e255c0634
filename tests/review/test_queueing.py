import decisis
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents
from decisis.review.queueing import fill_queue, refill_queue
from decisis.review.settings import QueueSettings
from decisis.review.status import status
from decisis.samples import sample


def test_a_queue_that_was_short_of_documents_is_refilled_to_its_size_and_share(model, tmp_path):
    corpus = list(decisis.read(sample("decisions_en.jsonl")))
    with ReviewDatabase(tmp_path / "review.sqlite", create=True) as database:
        store_documents(database, corpus[:3])
        fill_queue(database, model, "first", QueueSettings(size=20, audit_share=0.1))
        assert (status(database).waiting, status(database).audit) == (3, 0)
        store_documents(database, corpus[3:])
        refill_queue(database, model, "first")
        assert (status(database).waiting, status(database).audit) == (20, 2)
