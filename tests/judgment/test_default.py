"""Training, the network and the model file."""

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import decisis
from decisis import DecisisError
from decisis.corpus.records import Term
from decisis.judgment import default
from decisis.judgment.charges import network
from decisis.judgment.law.assessment import assess
from decisis.judgment.law.ranges import widest_limits
from decisis.judgment.output import Output
from decisis.judgment.sentencing import tiers
from decisis.learning.model_file import FORMAT, ModelFile

STORED = Path(__file__).parents[1] / "stored"
SMALL = {"word_size": 16, "fact_size": 32, "state_size": 16, "min_word_count": 3, "epochs": 1}


def test_training_is_repeatable_and_survives_saving(demo, demo_file, train, cases):
    assert decisis.load(demo_file).predict(cases) == demo.predict(cases)
    assert train(cases).predict(cases) == demo.predict(cases)


def test_blas_is_serial_only_while_predicting(demo, cases, monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    monkeypatch.setenv("DECISIS_THREADS", "2")
    with threadpool_limits(2, "blas"):
        answers = demo.stream(cases * 8)
        next(answers)
        assert threads() == {1}
        list(answers)
        assert threads() == {2}


def test_the_stored_model_gives_the_same_answers(monkeypatch):
    """The recorded probabilities are of all sentences, and today's only of the lawful ones."""
    model = decisis.load(STORED / "judgment-default.decisis")
    recorded = json.loads((STORED / "judgment-default-answers.json").read_text("utf-8"))
    answers = model.predict([text for text, *_ in recorded])
    assert [answer.charges[0].label for answer in answers] == [row[1] for row in recorded]

    def allowing_all(charges, *rest):
        found = assess(charges, *rest)
        return replace(found, lawful=widest_limits(charges[0])._replace(least=0))

    monkeypatch.setattr(tiers, "assess", allowing_all)
    for text, _, months, score in recorded:
        [answer] = model.predict(text)
        assert answer.term.months == months
        assert answer.term.score == pytest.approx(score, abs=1e-3)


def test_the_stored_model_of_format_2_gives_the_same_answers():
    """It learnt the samples, with made-up probation and kinds of penalty."""
    model = decisis.load(STORED / "judgment-2-default.decisis")
    for row in json.loads((STORED / "judgment-2-answers.json").read_text("utf-8")):
        [answer] = model.predict(row["text"])
        said = answer.charges[0].label, answer.term.months, answer.fine and answer.fine.amount
        assert said == (row["charge"], row["months"], row["fine"])
        parts = answer.charges[0], answer.term, answer.probation, *answer.penalties
        assert [part.score for part in parts] == pytest.approx(row["scores"], abs=1e-3)


def test_every_array_is_checked_on_opening(demo_file, tmp_path):
    file = ModelFile.read(demo_file)
    for name, array in file.arrays.items():
        spoilt = np.concatenate([array, np.zeros((1, *array.shape[1:]), array.dtype)] * 40)
        replace(file, arrays=file.arrays | {name: spoilt}).write(tmp_path / "model")
        with pytest.raises(DecisisError, match="damaged"):
            decisis.load(tmp_path / "model")


def test_one_charge_and_one_sentence_are_enough(train, cases, theft):
    same = [replace(case, term=Term(8)) for case in cases if case.charges == ("盗窃",)]
    [answer] = train(same).predict(theft)
    assert (answer.charges[0].label, answer.term.label) == ("盗窃", "7-9")


def test_death_and_life_are_outcomes_of_their_own(train, cases):
    drugs = [case for case in cases if case.articles == ("347",)]
    harsh = [replace(case, term=Term(life=True)) if case in drugs else case for case in cases]
    term = train(harsh).predict(drugs[0], amounts={"drugs": 200})[0].term
    assert (term.label, term.months, term.interval[1]) == ("death-or-life", None, None)
    assert term.life > 5 * term.death


def test_too_few_cases_are_refused(train, cases):
    with pytest.raises(DecisisError, match="at least 10 cases, and was given 9"):
        train(cases[:9])


def test_a_migrated_model_is_saved_in_the_current_format(theft, tmp_path):
    model = decisis.load(STORED / "judgment-default.decisis")
    model.save(tmp_path / "model")
    assert ModelFile.read(tmp_path / "model").header.format == FORMAT
    assert decisis.load(tmp_path / "model").predict(theft) == model.predict(theft)


def test_an_output_needs_only_its_entry_in_the_list(train, cases, theft, monkeypatch, tmp_path):
    @dataclass
    class FlatFine(Output):
        yuan: np.ndarray

        @classmethod
        def fit(cls, training):
            return cls(np.array([len(training.cases)]))

        @classmethod
        def restore(cls, file):
            return cls(file.array("yuan", np.int64, 1))

        def arrays(self):
            return {"yuan": self.yuan}

        def answer(self, batch):
            for _, _, answer in batch.answered():
                answer["fine"] = {"amount": self.yuan.item(), "interval": (0, 0)}

    monkeypatch.setattr(default, "OUTPUTS", (*default.OUTPUTS, FlatFine))
    train(cases).save(tmp_path / "model")
    answered, refused = decisis.load(tmp_path / "model").predict([theft, ""])
    assert (answered.fine.amount, refused.fine) == (72, None)


def test_a_missing_extra_stops_training_rather_than_change_it(train, demo, cases, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert train(cases).predict(cases) == demo.predict(cases)
    with pytest.raises(DecisisError, match=r"judgment.*extra"):
        train(cases, network=True)


def test_only_a_member_that_helps_gets_a_share():
    random = np.random.default_rng(0)
    truth = random.random((500, 3)) < 0.3
    first, second = (truth + random.normal(0, 0.3, truth.shape) for _ in range(2))
    assert network.helpful_share(first, second, truth) == 0.5
    assert network.helpful_share(random.random(truth.shape), truth * 0.95, truth) == 0


def test_a_network_that_does_not_help_leaves_no_trace(train, demo, cases):
    tried = train(cases, network=True, **SMALL)
    assert tried.header.details["network"] is None
    assert tried.predict(cases) == demo.predict(cases)


def test_a_kept_network_is_blended_and_stored(train, demo, cases, monkeypatch, tmp_path):
    monkeypatch.setattr(network, "helpful_share", lambda *tables: 0.3)
    model = train(cases, network=True, **SMALL)
    model.save(tmp_path / "model")
    [blended], [alone] = model.predict(cases[0]), demo.predict(cases[0])
    assert 0.7 * alone.charges[0].score < blended.charges[0].score < alone.charges[0].score
    assert decisis.load(tmp_path / "model").predict(cases[0]) == [blended]
