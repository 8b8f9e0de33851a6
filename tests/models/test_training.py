"""A few steps of training, and the fitting that follows it. They need the extra `train`."""

from functools import partial
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("models.training")

from models.training import calibration, weights  # noqa: E402
from models.training.buffer import SIDES, SceneBuffer, close_examples, grid_examples, lots  # noqa: E402
from models.training.evidence import network_cases, yes_or_no  # noqa: E402
from models.training.pencil import RealPencil  # noqa: E402
from models.training.tasks import TASKS  # noqa: E402
from models.training.trainer import Trainer  # noqa: E402
from samples import fonts  # noqa: E402
from scanner import nets  # noqa: E402
from scanner.fitted import Fitted, fitted  # noqa: E402

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def scenes():
    buffer = SceneBuffer(800, CPU)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fonts, "installed", lambda held_out, handwritten: ())  # the same on every machine
        for maker in (partial(grid_examples, pencil=RealPencil([], {})), close_examples):
            for lot in lots(maker, range(0, 4 * len(SIDES), len(SIDES)), True, 0):
                buffer.add(lot)
    return buffer


def shipped(name):
    trainer = Trainer(TASKS[name], CPU)
    weights.load(trainer.network, Path(str(files("scanner.weights") / f"{name}.onnx")))
    trainer.network.eval()
    return trainer


@pytest.mark.parametrize("name", TASKS)
def test_training_goes_on_from_just_the_shipped_weights(scenes, name):
    inputs, _ = TASKS[name].prepare(next(scenes.batches(1, TASKS[name].sides)))
    answer = shipped(name).network(inputs)[0].detach().numpy()
    assert np.abs(answer - nets.run(name, inputs[0].numpy())).max() < 1e-2


@pytest.mark.parametrize("name", TASKS)
def test_a_few_steps_lower_the_loss_of_a_new_network(scenes, name):
    torch.manual_seed(0)
    trainer = Trainer(TASKS[name], CPU)
    inputs, targets = trainer.task.prepare(next(scenes.batches(8, trainer.task.sides)))

    def loss():
        return float(sum(trainer.task.losses(trainer.network(inputs).detach(), targets).values()))

    before = loss()
    for _ in range(6):
        trainer.learn(scenes, 0, 1.0)
    assert loss() < 0.9 * before


@pytest.mark.filterwarnings("ignore")  # of the exporter, about torch's own insides
@pytest.mark.parametrize(("name", "count"), [("cells", 1), ("closeups", 3)])
def test_a_written_network_is_the_trained_one(scenes, tmp_path, name, count):
    trainer, path = shipped(name), tmp_path / "network.onnx"
    trainer.learn(scenes, 0, 0.5)
    inputs, _ = trainer.task.prepare(next(scenes.batches(count, trainer.task.sides)))
    weights.export(trainer.network, inputs, path)
    wanted = trainer.network(inputs).detach().numpy()
    written = cv2.dnn.readNetFromONNX(str(path))
    written.setInput(np.ascontiguousarray(inputs.numpy()))
    assert np.abs(written.forward() - wanted).max() < 1e-2


def test_the_threshold_stops_short_of_the_errors():
    def case(doubt, right):
        evidence = {
            "content": np.log(doubt / (1 - doubt)),
            "bias": 1,
            "audit": 0,
            "other genre": 0,
            "other pose": 0,
            "no single solution": 0,
        }
        return calibration.Transcription(evidence, True, right)

    cases = [case(1e-5, True)] * 790 + [case(0.006, False)] * 5
    fit = Fitted({"lattice": {"bias": -30}, "content": {"content": 1}}, 1)
    fit, wrong = calibration.with_threshold(fit, cases, 800)
    assert (fit.most_doubt, wrong) == (0.005, 0)
    assert calibration.upper_bound(0, 3000) == pytest.approx(0.001, rel=0.01)


def test_a_regression_finds_the_weights_that_made_its_cases():
    rng = np.random.default_rng(0)
    telling, idle = rng.normal(0, 2, (2, 20_000))
    truth = rng.random(20_000) < nets.sigmoid(1.5 * telling - 1)
    found = calibration.regression([yes_or_no("", {"bias": 1, "telling": telling, "idle": idle}, truth)])
    assert found == pytest.approx({"bias": -1, "telling": 1.5, "idle": 0}, abs=0.07)


@pytest.mark.parametrize("share", [0.03, 0.3])
def test_the_weights_for_handwriting_do_not_depend_on_how_common_notes_are(share):
    rng = np.random.default_rng(0)
    written = rng.random((400, 50)) < share
    grids = [
        yes_or_no("handwriting", {"bias": 1, "place": rng.normal(2 * each, 1)}, each) for each in written
    ]
    assert calibration.handwriting_weights(grids) == pytest.approx({"bias": -2, "place": 2}, abs=0.3)


def test_every_shipped_weight_has_cases_to_be_fitted_on(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda held_out, handwritten: ())
    cases = [each for seed in range(6) for each in network_cases(seed)]
    found = {(each.question, name) for each in cases for name in each.evidence}
    wanted = {(question, name) for question, weights in fitted().weights.items() for name in weights}
    assert {question for question, _ in wanted - found} == {"lattice", "content"}


def test_a_sample_with_few_errors_cannot_lower_the_doubt_that_counts_whole():
    rng = np.random.default_rng(0)
    doubt = rng.uniform(-6, -2, 4000)
    cases = [yes_or_no("", {"bias": 1, "doubt": doubt}, rng.random(4000) < np.exp(doubt) / 4)]
    assert calibration.regression(cases)["bias"] < -0.5
    held = calibration.regression(cases, whole="doubt")
    assert (held["bias"], held["doubt"] >= 1) == (0, True)
