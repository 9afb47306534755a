"""The file that training saves and resumes from: the weights, and how far they have come.

It holds a running average of the weights in 16 bits, and nothing of the optimizer, whose momenta
come back within a hundred steps. That keeps it small enough to commit.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

COMMITTED = Path(__file__).with_name("checkpoint.npz")


@dataclass
class Progress:
    minutes: float = 0  # of CPU time, drawing included
    drawings: int = 0
    finder_samples: int = 0
    reader_samples: int = 0


def save(path: Path, weights: dict[str, np.ndarray], progress: Progress) -> None:
    """The file is whole at every moment: the old one or the new one."""
    arrays: dict[str, Any] = {"progress": json.dumps(asdict(progress))}
    arrays |= {name: np.ascontiguousarray(array, np.float16) for name, array in weights.items()}
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, **arrays)
    partial.replace(path)


def load(path: Path) -> tuple[dict[str, np.ndarray], Progress]:
    with np.load(path) as file:
        weights = {name: file[name].astype(np.float32) for name in file if name != "progress"}
        return weights, Progress(**json.loads(str(file["progress"])))
