"""The training loop and its checkpoints. All the networks learn side by side, from the same scenes."""

import random
import time
from dataclasses import dataclass
from pathlib import Path

import torch

from models.training.lessons import LESSONS
from models.training.pupil import Pupil, export
from models.training.stock import LOT, SIDES, Stock, Supply, lots

CHECKPOINTS = 15  # in a run, and at least one each ten minutes
WARM_UP = 300  # steps
FIRST_LOTS = 3 * len(SIDES)  # that are made before the first step


@dataclass(frozen=True)
class Schedule:
    """Training lasts a set time, and draws each batch from the last `kept` scenes while new ones are made."""

    seconds: float
    kept: int
    batch: int
    held_out: int  # scenes in other fonts and hands, for calibration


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


def train(schedule: Schedule, work: Path, out: Path, workers: int) -> None:
    """Train, calibrate and write the networks, going on from the checkpoint in `work`."""
    started, device = time.monotonic(), torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.benchmark_limit = 4
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)
    pupils = {name: Pupil(lesson, device) for name, lesson in LESSONS.items()}
    checkpoint = work / "checkpoint.pt"
    progress = _restored(checkpoint, pupils)
    started -= progress.seconds
    stock = Stock(schedule.kept, device)
    for lot in lots(progress.lots, FIRST_LOTS, False, workers):
        stock.add(lot)
    progress.lots += FIRST_LOTS
    coming = lots(progress.lots, None, False, workers)
    for step in range(len(SIDES) if device.type == "cuda" else 0):
        for pupil in pupils.values():
            pupil.record(*pupil.examples(stock, step, schedule.batch))
    between = min(schedule.seconds / CHECKPOINTS, 600)
    with Supply(coming, device) as supply:
        while progress.seconds < schedule.seconds:
            for lot in supply.ready():
                stock.add(lot)
                progress.lots += 1
            progress.steps += 1
            pace = min(progress.steps / WARM_UP, 1, 1.4 * (1 - progress.seconds / schedule.seconds) + 0.002)
            for pupil in pupils.values():
                pupil.learn(*pupil.examples(stock, progress.steps, schedule.batch), pace)
            before, progress.seconds = progress.seconds, time.monotonic() - started
            if progress.seconds // between > before // between:
                _save(checkpoint, pupils, progress)
                progress.say("losses", {name: float(pupil.loss) for name, pupil in pupils.items()})
    _save(checkpoint, pupils, progress)
    tests = Stock(schedule.held_out, device)
    for lot in lots(0, schedule.held_out // LOT, True, workers):
        tests.add(lot)
    for name, pupil in pupils.items():
        answers = pupil.answers(tests, 2 * schedule.held_out // schedule.batch, schedule.batch)
        progress.say(f"{name}, held out", pupil.marks(answers))
        progress.say(f"{name}, scales", pupil.calibrate(answers))
        export(pupil.network, pupil.examples(tests, 0, 8)[0], out / f"{name}.onnx")
