"""A check on the kinds that owes nothing to the networks: tiles of one kind are copies."""

import numpy as np

from tilefall.vision.groups import components, groups
from tilefall.vision.kinds import distances

_RIM = 2  # pixels of a cell that show its neighbors or the background
_LEAST_GAP, _NOISES = 9, 3.5  # two sets of copies differ by this many levels, and times the noise
_NEARER = 0.6  # a tile this much nearer to another kind than to its own contradicts its label


def contradicted(patches: np.ndarray, labels: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """The tiles whose pixels speak against their label. `cells` has each one's row and column."""
    inner = patches[:, _RIM:-_RIM, _RIM:-_RIM]
    side = inner.shape[1] // 3
    looks = inner.reshape(len(inner), side, 3, side, 3, 3).mean(axis=(2, 4)).reshape(len(inner), -1)
    gaps = distances(looks - looks.mean(axis=0)) / np.sqrt(looks.shape[1])
    np.fill_diagonal(gaps, np.inf)
    is_akin = labels[:, None] == labels
    to_own, to_other = (np.where(mask, gaps, np.inf).min(axis=1) for mask in (is_akin, ~is_akin))
    has_kin = np.isfinite(to_own)
    if not has_kin.any():
        return has_kin
    odd = has_kin & (to_other < _NEARER * to_own) & (to_other < _LEAST_GAP)

    # A kind may fall into sets of copies. One that is a single group is taken to be selected.
    limit = max(_LEAST_GAP, _NOISES * np.median(to_own[has_kin]))
    sets = components(is_akin & (gaps < limit))
    homes = groups(cells, labels)
    for kind in range(labels.max() + 1):
        parts = [sets == each for each in np.unique(sets[labels == kind])]
        scattered = [part for part in parts if np.ptp(homes[part])]
        for part in sorted(scattered, key=np.sum)[:-1]:
            odd |= part
    return odd
