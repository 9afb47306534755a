"""Train the picture reader on one core, from nothing or on from its checkpoint.

    python -m training.reader.train [--checkpoint FILE] [--budget MINUTES] [--minutes MINUTES]

Ctrl-C or SIGTERM saves and stops.
"""

import argparse
import copy
import ctypes
import os
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

import torch
from torch import Tensor, nn

from training.reader import checkpoint, losses, samples
from training.reader.checkpoint import Progress
from training.reader.drawing import art
from training.reader.networks import new_networks
from training.reader.optimizer import Optimizer

BUDGET = 1000  # CPU minutes in all
COOL_DOWN = 0.25  # the last share of the budget, in which the rate falls to nothing
WARM_UP = 100  # steps, after every start
SHARES = {"finder": 0.18, "reader": 0.67, "compass": 0.15}  # of the time
AVERAGED_STEPS = 800
SAVE_MINUTES = 2
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


class Learner:
    """One network, its samples and the running average of its weights."""

    def __init__(
        self, network: nn.Module, batches: Iterator[Any], judge: Callable[..., dict[str, Tensor]]
    ) -> None:
        self.network, self.average = network, copy.deepcopy(network)
        self.seconds, self.steps = 0.0, 0
        self.recent: dict[str, list[float]] = defaultdict(list)
        self._batches, self._judge = batches, judge
        # Without the instructions for it, bfloat16 is far slower than float32.
        self._is_half = torch.cpu._is_avx512_bf16_supported()
        self._optimizer = Optimizer(network, torch.bfloat16 if self._is_half else torch.float32)

    def step(self, pace: float) -> int:
        """Learn from one batch, and return its size."""
        began = process_time()
        batch = next(self._batches)
        with torch.autocast("cpu", torch.bfloat16, enabled=self._is_half):
            out = self.network(batch.pixels)
        parts = self._judge(out, batch)
        torch.stack(list(parts.values())).sum().backward()
        self.steps += 1
        self._optimizer.step(pace * min(1, self.steps / WARM_UP))
        share = max(1 / AVERAGED_STEPS, 5 / (self.steps + 4))
        for mean, weights in zip(self.average.parameters(), self.network.parameters(), strict=True):
            mean.data.lerp_(weights.data, share)
        for name, loss in parts.items():
            self.recent[name].append(loss.item())
        self.seconds += process_time() - began
        return len(batch.pixels)


def pace(minutes: float, budget: float) -> float:
    """The share of the full learning rate. It is constant until the cool-down."""
    return max(0.01, min(1, (1 - minutes / budget) / COOL_DOWN))


def train(path: Path, budget: float, minutes: float, stop: threading.Event) -> None:
    """Go on for `minutes` of CPU time, or until the `budget` of all runs together is spent."""
    networks, progress = _resumed(path)
    pool = samples.Pool(progress.drawings)
    learners = {
        "finder": Learner(networks["finder"], samples.finder_batches(pool), losses.finder_losses),
        "reader": Learner(networks["reader"], samples.reader_batches(pool), losses.reader_losses),
        "compass": Learner(
            networks["compass"], samples.compass_batches(pool), losses.compass_losses
        ),
    }
    end = min(budget, progress.minutes + minutes)
    print(f"{max(0, budget - progress.minutes):.0f} of {budget:.0f} CPU minutes to go", flush=True)
    origin = process_time() / 60 - progress.minutes
    while progress.minutes < end and not stop.is_set():
        next_save = min(end, progress.minutes + SAVE_MINUTES)
        while progress.minutes < next_save and not stop.is_set():
            name = min(learners, key=lambda name: learners[name].seconds / SHARES[name])
            progress.samples[name] += learners[name].step(pace(progress.minutes, budget))
            progress.minutes = process_time() / 60 - origin
        progress.drawings = pool.drawn
        _save(path, learners, progress)


def _resumed(path: Path) -> tuple[nn.ModuleDict, Progress]:
    torch.manual_seed(0)
    networks = new_networks()
    if not path.exists():
        return networks, Progress()
    weights, progress = checkpoint.load(path)
    networks.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    return networks, progress


def _save(path: Path, learners: dict[str, Learner], progress: Progress) -> None:
    state = nn.ModuleDict({name: each.average for name, each in learners.items()}).state_dict()
    checkpoint.save(path, {name: tensor.numpy() for name, tensor in state.items()}, progress)
    print(f"{progress.minutes:.1f} min, {progress.drawings} drawings", end="")
    for name, learner in learners.items():
        means = (f"{part} {fmean(values):.4f}" for part, values in learner.recent.items())
        print(f"; {name}, {progress.samples[name]} samples:", *means, end="")
        learner.recent.clear()
    print(flush=True)


def _tune_process() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # By default, fewer compiled kernels are kept than the shapes of the batches need.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "4096")
    # By default, glibc hands each large tensor back to the system, and faults it in again.
    for option in _M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD:
        ctypes.CDLL(None).mallopt(option, 1 << 30)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--checkpoint", type=Path, default=checkpoint.UNFINISHED)
    parser.add_argument("--budget", type=float, default=BUDGET, help="CPU minutes of all runs")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="of this run")
    options = parser.parse_args()
    if not art.is_installed():
        sys.exit(f"the drawings need fonts: apt-get install {' '.join(art.PACKAGES)}")
    _tune_process()
    stop = threading.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: stop.set())
    train(options.checkpoint, options.budget, options.minutes, stop)


if __name__ == "__main__":
    main()
