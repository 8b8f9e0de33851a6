"""The training loop and its checkpoints. Several networks may learn side by side, from the same scenes."""

import random
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch

from models.training import weights
from models.training.buffer import LOT, Lot, Maker, SceneBuffer, lots
from models.training.tasks import TASKS
from models.training.trainer import Trainer

CHECKPOINT_STEPS = 250
VALIDATION_STEPS = 1000
WARM_UP = 150  # steps
FURTHER = 0.3  # share of the full rate, for networks that have been trained before
#: The last share of the steps, in which new networks' batch norms keep their figures as they will in use. Small
#: batches make those noisy.
SETTLED = 0.12


@dataclass(frozen=True)
class Schedule:
    """Each step draws its batches from the last `kept` scenes, and adds `fresh` new ones."""

    names: tuple[str, ...]  # of the networks
    maker: Maker
    steps: int
    start: Path | None  # a folder of weights to go on from; None for random ones
    fresh: int = 3
    kept: int = 7_000
    first: int = 640  # scenes that are made before the first step, and again after each stop
    held_out: int = 400  # scenes in other fonts and hands, for validation

    def pace(self, step: int) -> float:
        """The share of the full rate. It falls to nothing over the last three quarters of the run."""
        full = FURTHER if self.start else 1
        return full * min(step / WARM_UP, 1, (self.steps + 1 - step) / (0.75 * self.steps))


@dataclass
class Progress:
    seconds: float = 0.0
    steps: int = 0
    lots: int = 0

    def say(self, name: str, figures: dict[str, float]) -> None:
        so_far = f"{self.seconds:.0f} s, {self.steps} steps, {self.lots * LOT} scenes"
        print(f"{so_far}; {name}:", *(f"{key} {value:.4f}" for key, value in figures.items()), flush=True)


def _restored(checkpoint: Path, trainers: dict[str, Trainer]) -> Progress:
    if not checkpoint.exists():
        return Progress()
    progress, states = torch.load(checkpoint, map_location="cpu")
    for name, trainer in trainers.items():
        trainer.restore(*states[name])
    return Progress(**progress)


def _save(checkpoint: Path, trainers: dict[str, Trainer], progress: Progress) -> None:
    states = {name: trainer.state() for name, trainer in trainers.items()}
    torch.save((vars(progress), states), checkpoint.with_suffix(".partial"))
    checkpoint.with_suffix(".partial").replace(checkpoint)


def _filled(buffer: SceneBuffer, made: Iterable[Lot]) -> SceneBuffer:
    for lot in made:
        buffer.add(lot)
    return buffer


def train(schedule: Schedule, checkpoint: Path, out: Path, workers: int) -> None:
    """Take the steps that the checkpoint lacks, with a thread for each network, and write the networks."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(0)
    random.seed(0)
    trainers = {name: Trainer(TASKS[name], device) for name in schedule.names}
    if schedule.start:
        for name, trainer in trainers.items():
            weights.load(trainer.network, schedule.start / f"{name}.onnx")
    progress = _restored(checkpoint, trainers)
    steps, started = range(progress.steps + 1, schedule.steps + 1), time.monotonic() - progress.seconds
    held_out = lots(schedule.maker, range(schedule.held_out // LOT), True, workers)
    tests, buffer = (
        _filled(SceneBuffer(schedule.held_out, device), held_out),
        SceneBuffer(schedule.kept, device),
    )
    first = progress.lots
    due = [first + (schedule.first + taken * schedule.fresh) // LOT for taken in range(len(steps))]
    coming = lots(schedule.maker, range(first, max(due, default=first)), False, workers)
    with ThreadPoolExecutor(len(trainers), initializer=torch.set_flush_denormal, initargs=(True,)) as pool:
        for step, wanted in zip(steps, due, strict=True):
            _filled(buffer, islice(coming, wanted - progress.lots))
            if step == 1:
                _validate(trainers, tests, progress)
            for trainer in trainers.values():
                trainer.network.train(not schedule.start and step < (1 - SETTLED) * schedule.steps)
            for learning in [
                pool.submit(each.learn, buffer, step, schedule.pace(step)) for each in trainers.values()
            ]:
                learning.result()
            progress = Progress(time.monotonic() - started, step, wanted)
            if step % CHECKPOINT_STEPS == 0 or step == schedule.steps:
                _save(checkpoint, trainers, progress)
                progress.say("losses", {name: float(trainer.loss) for name, trainer in trainers.items()})
            if step % VALIDATION_STEPS == 0 or step == schedule.steps:
                _validate(trainers, tests, progress)
    for name, trainer in trainers.items():
        example, _ = trainer.task.prepare(next(tests.batches(LOT, trainer.task.sides)))
        weights.export(trainer.network, example, out / f"{name}.onnx")


def _validate(trainers: dict[str, Trainer], tests: SceneBuffer, progress: Progress) -> None:
    progress.say(
        "held out", {key: score for each in trainers.values() for key, score in each.validate(tests).items()}
    )
