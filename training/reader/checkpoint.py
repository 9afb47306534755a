"""The file that training saves and resumes from: the weights, and how far they have come.

It is the very file that the package ships. It holds a running average of the weights, and nothing
of the optimizer, whose momenta come back within a hundred steps.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tilefall.vision.weights import load_weights, packed

UNFINISHED = Path(__file__).with_name("checkpoint.npz")


@dataclass
class Progress:
    minutes: float = 0  # of CPU time, drawing included
    drawings: int = 0
    samples: Counter[str] = field(default_factory=Counter)  # by network


def save(path: Path, weights: dict[str, np.ndarray], progress: Progress) -> None:
    """The file is whole at every moment: the old one or the new one."""
    arrays: dict[str, Any] = {"progress": json.dumps(vars(progress)), **packed(weights)}
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, **arrays)
    partial.replace(path)


def load(path: Path) -> tuple[dict[str, np.ndarray], Progress]:
    with np.load(path) as file:
        saved = json.loads(str(file["progress"]))
    return load_weights(path), Progress(
        saved["minutes"], saved["drawings"], Counter(saved["samples"])
    )
