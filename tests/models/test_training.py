"""A few steps of training, and the fitting that follows it. They need the extra `train`."""

from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("models.training")

from models.training import calibration, weights  # noqa: E402
from models.training.buffer import SIDES, SceneBuffer, make_lot  # noqa: E402
from models.training.pencil import RealPencil  # noqa: E402
from models.training.tasks import TASKS  # noqa: E402
from models.training.trainer import Trainer  # noqa: E402
from samples import fonts  # noqa: E402
from scanner import nets  # noqa: E402
from scanner.interpret.confidence import Fitted  # noqa: E402

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def scenes():
    buffer = SceneBuffer(800, CPU)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fonts, "installed", lambda held_out, handwritten: ())  # the same on every machine
        for number in range(4):
            lot = make_lot((number * len(SIDES), True), RealPencil([], {}))
            buffer.add(
                {
                    key: {name: torch.tensor(each) for name, each in arrays.items()}
                    for key, arrays in lot.items()
                }
            )
    return buffer


def shipped(name):
    trainer = Trainer(TASKS[name], CPU)
    weights.load(trainer.network, Path(str(files("scanner.weights") / f"{name}.onnx")))
    trainer.network.eval()
    return trainer


@pytest.mark.parametrize("name", TASKS)
def test_training_goes_on_from_just_the_shipped_weights(scenes, name):
    inputs, _ = TASKS[name].prepare(next(scenes.batches(1, TASKS[name].searches)))
    answer = shipped(name).network(inputs)[0].detach().numpy()
    assert np.abs(answer - nets.run(name, inputs[0].numpy())).max() < 1e-2


@pytest.mark.parametrize("name", TASKS)
def test_a_few_steps_lower_the_loss_of_a_new_network(scenes, name):
    torch.manual_seed(0)
    trainer = Trainer(TASKS[name], CPU)
    inputs, targets = trainer.task.prepare(next(scenes.batches(8, trainer.task.searches)))

    def loss():
        return float(sum(trainer.task.losses(trainer.network(inputs).detach(), targets).values()))

    before = loss()
    for _ in range(6):
        trainer.learn(scenes, 0, 1.0)
    assert loss() < 0.9 * before


@pytest.mark.filterwarnings("ignore")  # of the exporter, about torch's own insides
def test_a_written_network_is_the_trained_one(scenes, tmp_path):
    trainer, path = shipped("cells"), tmp_path / "cells.onnx"
    trainer.learn(scenes, 0, 0.5)
    inputs, _ = trainer.task.prepare(next(scenes.batches(1, False)))
    weights.export(trainer.network, inputs, path)
    wanted = trainer.network(inputs).detach().numpy()
    written = cv2.dnn.readNetFromONNX(str(path))
    written.setInput(np.ascontiguousarray(inputs.numpy()))
    assert np.abs(written.forward() - wanted).max() < 1e-2


def test_the_threshold_stops_short_of_the_errors():
    def case(doubt, right):
        evidence = {"content": np.log(doubt / (1 - doubt)), "audit": 0, "other genre": 0}
        return calibration.Case(evidence, True, right)

    cases = [case(1e-5, True)] * 790 + [case(0.006, False)] * 3
    fit, wrong = calibration.with_threshold(Fitted({"bias": -30}, {"content": 1}, 1), cases, 800)
    assert (fit.most_doubt, wrong) == (0.005, 0)
    assert calibration.upper_bound(0, 3000) == pytest.approx(0.001, rel=0.01)
