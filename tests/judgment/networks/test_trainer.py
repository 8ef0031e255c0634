import numpy as np
import pytest
import torch

from decisis import DecisisError, JudgmentPredictor
from decisis.judgment.networks import kernels
from decisis.judgment.networks.model import NetworkModel
from decisis.judgment.networks.trainer import Trainer


def weights(model):
    return np.concatenate([array.ravel() for array in model.method_.arrays().values()]).tobytes()


def interrupt(monkeypatch, model, *data):
    """Stop in the middle of the third epoch."""
    step = Trainer._step

    def interrupting(trainer, loss):
        step(trainer, loss)
        if len(trainer.history) == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trainer, "_step", interrupting)
        model.fit(data[0], validation=data[1] if data[1:] else ())


@pytest.mark.parametrize(("method", "held_out"), [("mpbfn-wca", 12), ("mpbfn", 0), ("fla", 12)])
def test_an_interrupted_run_resumes_to_the_same_model(
    method, held_out, cases, small, tmp_path, monkeypatch
):
    settings, data = small | {"method": method, "epochs": 4}, (cases[12:], cases[:held_out])
    expected = weights(JudgmentPredictor(**settings).fit(data[0], validation=data[1]))
    model = JudgmentPredictor(**settings, checkpoint=tmp_path / "checkpoint")
    interrupt(monkeypatch, model, *data)

    epochs, epoch = [], Trainer.epoch
    monkeypatch.setattr(Trainer, "epoch", lambda *call: epochs.append(call[2]) or epoch(*call))
    assert weights(model.fit(data[0], validation=data[1])) == expected
    assert epochs == [3, 4]
    assert not (tmp_path / "checkpoint").exists()


def test_a_checkpoint_of_another_run_or_a_damaged_one_is_refused_and_kept(
    cases, small, tmp_path, monkeypatch
):
    checkpoint = tmp_path / "checkpoint"
    settings = small | {"method": "cnn", "checkpoint": checkpoint}
    interrupt(monkeypatch, JudgmentPredictor(**settings), cases)
    saved = checkpoint.read_bytes()
    for changed, data in [({"seed": 1}, cases), ({}, cases[1:])]:
        with pytest.raises(DecisisError, match="other cases or settings"):
            JudgmentPredictor(**settings | changed).fit(data)
    assert checkpoint.read_bytes() == saved
    checkpoint.write_bytes(saved[:-100])
    with pytest.raises(DecisisError, match="damaged"):
        JudgmentPredictor(**settings).fit(cases)


def test_early_stopping_keeps_the_best_epoch_but_not_by_the_papers_protocol(
    cases, small, monkeypatch
):
    def fit(**settings):
        scores = iter([10, 30, 20, 30, 25, *[5] * 20])
        monkeypatch.setattr(NetworkModel, "_accuracy", lambda *_: {"accuracy": next(scores)})
        return JudgmentPredictor(method="cnn", **small | settings).fit(cases, validation=cases)

    stopped, by_paper = fit(), fit(protocol="paper", min_count=1)
    assert [stopped.header.details[key] for key in ("epochs_run", "epoch_kept")] == [5, 2]
    assert weights(stopped) == weights(fit(epochs=2, patience=0))
    assert by_paper.header.details["epoch_kept"] == small["epochs"]


def test_the_seed_alone_decides_the_model(cases, small):
    def fit(seed):
        return weights(JudgmentPredictor(method="mpbfn", seed=seed, **small).fit(cases))

    state = torch.get_rng_state()
    first = fit(1)
    assert torch.equal(torch.get_rng_state(), state)
    torch.rand(3)
    assert first == fit(1) != fit(2)


@pytest.mark.parametrize("method", ["mpbfn-wca", "fla"])
def test_training_by_tensor_operations_gives_the_same_model(method, cases, small, monkeypatch):
    model = JudgmentPredictor(method=method, precision="float32", **small | {"epochs": 2})
    texts = [case.text for case in cases]
    expected = model.fit(cases).method_.probabilities(texts)["term"]
    with monkeypatch.context() as patch:
        patch.setattr(kernels, "has_kernels", lambda tensor: False)
        model.fit(cases)
    assert model.method_.probabilities(texts)["term"] == pytest.approx(expected, abs=5e-3)
