"""The training loop and its checkpoints. All the networks learn side by side, from the same scenes."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch

from models.training.lessons import LESSONS
from models.training.pupil import Pupil, export
from models.training.stock import LOT, SIDES, Stock, lots

CHECKPOINT_STEPS = 500
WARM_UP = 300  # steps
COOLING = 0.4  # the last share of the steps, in which the rate falls to nothing
#: The last share, in which batch norms keep their figures as they will in use. Small batches make those noisy.
SETTLED = 0.12
FIRST_LOTS = 12 * len(SIDES)  # that are made before the first step, and again after each stop


@dataclass(frozen=True)
class Schedule:
    """Each step draws its batches from the last `kept` scenes, and adds `fresh` new ones."""

    steps: int
    fresh: int = 3
    kept: int = 8_000
    held_out: int = 1_600  # scenes in other fonts and hands, for calibration

    def pace(self, step: int) -> float:
        """The share of the full rate. Until the cooling, it does not depend on how long the run is."""
        return min(step / WARM_UP, 1, (self.steps + 1 - step) / (COOLING * self.steps))


@dataclass
class Progress:
    seconds: float = 0.0
    steps: int = 0
    lots: int = 0

    def say(self, name: str, figures: dict[str, float]) -> None:
        so_far = f"{self.seconds:.0f} s, {self.steps} steps, {self.lots * LOT} scenes"
        print(f"{so_far}; {name}:", *(f"{key} {value:.4f}" for key, value in figures.items()), flush=True)


def _restored(checkpoint: Path, pupils: dict[str, Pupil]) -> Progress:
    if not checkpoint.exists():
        return Progress()
    progress, states = torch.load(checkpoint, map_location="cpu")
    for name, pupil in pupils.items():
        pupil.restore(*states[name])
    return Progress(**progress)


def _save(checkpoint: Path, pupils: dict[str, Pupil], progress: Progress) -> None:
    states = {name: pupil.state() for name, pupil in pupils.items()}
    torch.save((vars(progress), states), checkpoint.with_suffix(".partial"))
    checkpoint.with_suffix(".partial").replace(checkpoint)


def _learn(
    pupils: dict[str, Pupil], schedule: Schedule, checkpoint: Path, device: torch.device, workers: int
) -> Progress:
    """Take the steps that the checkpoint lacks, with a thread for each network."""
    progress = _restored(checkpoint, pupils)
    steps, started = range(progress.steps + 1, schedule.steps + 1), time.monotonic() - progress.seconds
    stock, first = Stock(schedule.kept, device), progress.lots
    due = [first + FIRST_LOTS + taken * schedule.fresh // LOT for taken in range(len(steps))]
    coming = lots(first, max(due, default=first) - first, False, workers)
    with ThreadPoolExecutor(len(pupils), initializer=torch.set_flush_denormal, initargs=(True,)) as pool:
        for step, wanted in zip(steps, due, strict=True):
            for _ in range(progress.lots, wanted):
                stock.add(next(coming))
            for pupil in pupils.values():
                pupil.network.train(step < (1 - SETTLED) * schedule.steps)
            for learning in [
                pool.submit(pupil.learn, stock, step, schedule.pace(step))
                for pupil in pupils.values()
                if step % pupil.lesson.every == 0
            ]:
                learning.result()
            progress = Progress(time.monotonic() - started, step, wanted)
            if step % CHECKPOINT_STEPS == 0 or step == schedule.steps:
                _save(checkpoint, pupils, progress)
                progress.say("losses", {name: float(pupil.loss) for name, pupil in pupils.items()})
    return progress


def train(schedule: Schedule, work: Path, out: Path, workers: int) -> None:
    """Train, calibrate and write the networks, going on from the checkpoint in `work`."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(0)
    random.seed(0)
    pupils = {name: Pupil(lesson, device) for name, lesson in LESSONS.items()}
    progress = _learn(pupils, schedule, work / "checkpoint.pt", device, workers)
    tests = Stock(schedule.held_out, device)
    for lot in lots(0, schedule.held_out // LOT, True, workers):
        tests.add(lot)
    for name, pupil in pupils.items():
        answers = pupil.answers(tests)
        progress.say(f"{name}, held out", pupil.marks(answers))
        progress.say(f"{name}, scales", pupil.calibrate(answers))
        example, _ = pupil.lesson.prepare(next(tests.batches(LOT, pupil.lesson.searches)))
        export(pupil.network, example, out / f"{name}.onnx")
