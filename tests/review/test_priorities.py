from dataclasses import replace

import numpy as np

from decisis import Label, SubjectClassifier, read
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents
from decisis.review.items import review_item
from decisis.review.priorities import Priorities
from decisis.review.queueing import fill_queue
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.samples import sample
from decisis.subjects.truth import Truth


def test_rare_labels_rank_first_and_decided_documents_are_left_out():
    truth = np.zeros((104, 2), np.int8)
    truth[4:, 0] = Truth.YES
    scores = np.zeros((104, 2))
    scores[4:, 0], scores[:4] = 1, [[0.5, 0], [0, 0.4], [0, 0], [0, 0.9]]
    decided = np.zeros((104, 2), bool)
    decided[3] = True
    priorities = Priorities(scores, truth, decided, scores >= 0.5, np.tile([0, 1], (104, 1)))
    ranking = list(priorities.ranking())
    assert ranking[:2] == [(1, 1), (0, 0)]
    assert [priorities.reason(*place) for place in ranking[:2]] == ["rare", "uncertain"]
    assert sorted(row for row, _ in ranking) == [0, 1, 2, *range(4, 104)]


def test_a_document_that_arrives_with_a_new_label_ticked_is_not_routine():
    truth = np.array([[Truth.YES, Truth.NO]] * 2, np.int8)
    scores, predicted = np.array([[0.55, 0.011], [1, 0]]), np.array([[True, True], [True, False]])
    priorities = Priorities(
        scores, truth, np.zeros((2, 2), bool), predicted, np.tile([0, 1], (2, 1))
    )
    reasons = {place: priorities.reason(*place) for place in priorities.ranking()}
    assert reasons == {(0, 1): "doubted", (1, 0): "routine"}


def test_a_wrong_label_is_found_although_the_model_learnt_it(tmp_path):
    corpus = list(read(sample("decisions_en.jsonl")))
    assert corpus[0].label_names == ["Negligence"]
    corpus[0] = replace(corpus[0], labels=(Label("Sale of goods"),))
    model = SubjectClassifier().fit(corpus)
    with ReviewDatabase(tmp_path / "review.sqlite", create=True) as database:
        store_documents(database, corpus)
        fill_queue(database, model, "v", QueueSettings(size=3, audit_share=0))
        sessions = [EditorSession(database, SubjectResolver(model), editor) for editor in "abc"]
        cards = {shown.id: shown for shown in (review_item(d, d.next(), model) for d in sessions)}
    assert cards[corpus[0].id].reason == "doubted"
    proposals = {proposal.label: proposal for proposal in cards[corpus[0].id].proposals}
    assert proposals["Sale of goods"].source == "given"
    assert proposals["Negligence"].score > proposals["Sale of goods"].score
    assert proposals["Negligence"].evidence
