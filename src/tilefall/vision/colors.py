"""Which tiles share a color."""

import itertools

import numpy as np

from tilefall.vision.cells import chroma, distance, neighbors, sort_into_kinds
from tilefall.vision.marks import CLEAR, FAINT, Marks
from tilefall.vision.pitch import strongest
from tilefall.vision.stack import Stack
from tilefall.vision.values import Hints

# Distances between looks, in levels.
_TWINS = 8  # nearer than this is always one color
_NEAR = 13  # and so is this, unless --colors asks for more
_FAR = 30  # farther is never one color for its likeness alone
_CLOSE_CALL = 1.25  # a distance within this factor of its limit is in doubt
_LOOSE = 0.25  # a color whose tiles stray this share of the way to another may be two
_HUE_WEIGHT = 1.8  # light and compression change a tile's hue less than its lightness
_BLURRY_PITCH = 15  # pixels; at this size, half of a difference in drawing is rounding

_MAX_LABELS = 80  # to begin joining from, which takes the cube of their number

_SAME_HUE, _LIKE_HUE = 10, 25  # degrees
_GRAY = 20  # under this chroma a color has no hue to speak of
_CROWD = 30  # among this many tiles, hardly any color is down to one group
_RARE = 0.2  # a color with this share of the usual number of tiles may be another in disguise
_SAME_DRAWING = 0.85  # a correlation
_MINGLED = 0.3  # contacts for each tile, at least, between two colors of a board
_SAME_PIXEL = 20  # levels
_GLIMPSE = 0.2  # how much more of a covered tile must match one color than any other


def _hue_gap(a: np.ndarray, b: np.ndarray) -> float:
    """The angle between two colors' hues, in degrees. Grays have one hue, far from all others."""
    if min(chroma(a), chroma(b)) < _GRAY:
        return 0 if max(chroma(a), chroma(b)) < 1.5 * _GRAY else 180
    a, b = a - a.mean(), b - b.mean()
    cosine = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    return float(np.degrees(np.arccos(np.clip(cosine, -1, 1))))


def _tint(patch: np.ndarray) -> np.ndarray:
    """The color of the more vivid half of a patch, which leaves out a symbol or the scenery."""
    pixels = patch.reshape(-1, 3)
    return np.median(pixels[chroma(pixels) >= np.median(chroma(pixels))], axis=0)


def _has_two_hues(patches: np.ndarray) -> bool:
    """Scenery that shows through tiles makes them vary, so two colors may have been joined."""
    tints = np.array([_tint(patch) for patch in patches])
    usual = np.median(tints, axis=0)
    strays = sum(_hue_gap(tint, usual) > 2 * _SAME_HUE for tint in tints)
    return bool(chroma(tints).min() > 3 * _GRAY and strays > 2)


def _resemblance(a: np.ndarray, b: np.ndarray) -> float:
    """How well two looks agree, up to 1, on where they are light and dark."""
    a, b = (look.mean(axis=1) - look.mean() for look in (a, b))
    return 1 if min(a.std(), b.std()) < _TWINS / 2 else float((a * b).mean() / a.std() / b.std())


def _same_drawing(a: np.ndarray, b: np.ndarray) -> bool:
    return _resemblance(a, b) > 0.5 or min(look.mean(axis=1).std() for look in (a, b)) < _TWINS


def _differ_in_scenery(a: np.ndarray, b: np.ndarray) -> bool:
    """Whether two patches have one middle, and differ only where neither has its color."""
    differs = strongest(a - b) > _FAR
    own = _tint(a[3:-3, 3:-3])
    is_own = np.minimum(strongest(a - own), strongest(b - own)) < _FAR
    is_rim = not differs[3:-3, 3:-3].any() and differs.mean() < 0.5  # more would be a ring
    return is_rim and (differs & is_own).sum() < differs.sum() / 4


def _is_one_group(mask: np.ndarray, bridges: np.ndarray) -> bool:
    reached = np.zeros_like(mask)
    reached.flat[mask.argmax()] = True
    while (more := (mask | bridges) & ~reached & neighbors(reached, 0).any(axis=2)).any():
        reached |= more
    return bool(reached[mask].all())


class Colors:
    """The tiles of a stack, in the order of its rows, each with a label for its color."""

    def __init__(self, stack: Stack, game: Hints, count: int | None) -> None:
        self._tiles, self._game = stack.tiles, game
        self._patches = stack.cells.patches[stack.tiles][:, 1:-1, 1:-1]
        looks, pitch = stack.cells.looks[stack.tiles], stack.cells.lattice.x.pitch
        self._marks = Marks(self._patches, pitch)
        self._is_blurry = pitch < _BLURRY_PITCH
        color = looks.mean(axis=1, keepdims=True)
        gray, sharpness = color.mean(axis=2, keepdims=True), pitch / (pitch + _BLURRY_PITCH)
        self._looks = gray + _HUE_WEIGHT * (color - gray) + sharpness * (looks - color)
        for widening in itertools.count():
            self.labels = sort_into_kinds(
                self._looks, np.arange(len(looks)), _TWINS * 1.5**widening
            )
            if self.labels.max() < _MAX_LABELS:
                break
        self.doubtful, self._is_covered = np.zeros((2, len(looks)), bool)

        self._join_alike(count or 1)
        self._split_marked()
        self._join_disguised(count or 1)
        if count:
            self._join_down_to(count)
        elif len(self._in_use()) > 1:
            self._doubt_near_pairs()
        else:  # the tiles may differ in a way that was not seen
            self.doubtful |= len(looks) > _CROWD / 2
        _, self.labels, sizes = np.unique(self.labels, return_inverse=True, return_counts=True)
        if game.walls and not count:  # a puzzle is made to be cleared, three tiles at a time
            self.doubtful |= sizes[self.labels] < 3
        if stack.is_full and not count:  # a new board is dealt evenly
            self.doubtful |= sizes[self.labels] < _RARE * sizes.mean()

    def tints(self) -> np.ndarray:
        """Each label's color."""
        return np.array([_tint(patch[1:-1, 1:-1]) for patch in self._means(self._patches)])

    def has_lost_color(self) -> bool:
        """Whether all is gray, and only its shade tells some tile. Two hues may have one shade."""
        if chroma(self.tints()).max() > _GRAY / 2:
            return False
        drawings = self._means(self._patches).reshape(len(self._in_use()), -1, 3)
        return any(
            _resemblance(*pair) > _SAME_DRAWING for pair in itertools.combinations(drawings, 2)
        )

    def _in_use(self) -> np.ndarray:
        return np.unique(self.labels)

    def _grid(self) -> np.ndarray:
        grid = np.full(self._tiles.shape, -1)
        grid[self._tiles] = self.labels
        return grid

    def _means(self, values: np.ndarray) -> np.ndarray:
        return np.array([values[self.labels == label].mean(axis=0) for label in self._in_use()])

    def _join(self, label: int, other: int) -> None:
        self.labels[self.labels == label] = other

    def _closest(self, unmarked: bool = False) -> tuple[int, int, float, float]:
        """The two most alike labels, the rarer first, their distance, and the limit for them."""
        used, index, sizes = np.unique(self.labels, return_inverse=True, return_counts=True)
        means = self._means(self._looks)
        spread = np.bincount(index, distance(self._looks, means[index])) / sizes
        limits = np.minimum(_FAR, _NEAR + 1.5 * (spread[:, None] + spread))
        gaps = distance(means[:, None], means) + np.diag(np.full(len(used), np.inf))
        for a, b in np.argwhere(unmarked & (gaps < 2 * limits)):
            if self._marks.difference(index == a, index == b, index) > CLEAR:
                gaps[a, b] = np.inf
        a, b = sorted(divmod(int((gaps / limits).argmin()), len(used)), key=lambda k: sizes[k])
        return used[a], used[b], gaps[a, b], limits[a, b]

    def _join_alike(self, fewest: int) -> None:
        while len(self._in_use()) > 1:
            rare, common, gap, limit = self._closest()
            if gap > (limit if len(self._in_use()) > fewest else _TWINS):
                return
            if gap > limit / _CLOSE_CALL:
                self.doubtful |= self.labels == rare
            self._join(rare, common)

    def _split_marked(self) -> None:
        """Part the tiles of a color that are drawn in different ways."""
        todo = list(self._in_use())
        while todo and self.labels.max() < 2 * _MAX_LABELS:
            mine = self.labels == (label := todo.pop())
            if mine.sum() < 2:
                continue
            rare, common = self._marks.halves(mine)
            difference = self._marks.difference(rare, common, self.labels)
            if self._game.walls and rare.sum() < 3:  # too few to be cleared
                continue
            if rare.sum() < 2:  # too few to show their noise
                difference /= 4
            if difference > CLEAR:
                self.labels[rare], self.doubtful[mine] = self.labels.max() + 1, False
                todo += [label, self.labels.max()]
            elif difference > FAINT:
                self.doubtful |= rare

    def _join_down_to(self, count: int) -> None:
        """Obey `count`. That settles every doubt but of covered tiles, and of joins that jar."""
        self.doubtful = self._is_covered
        while len(self._in_use()) > count:
            rare, common, gap, _ = self._closest()
            self.doubtful[self.labels == rare] |= gap > 2 * _FAR
            self._join(rare, common)

    def _join_disguised(self, fewest: int) -> None:
        """Join to its color a group that is lit up, and a tile under a pointer or a label."""
        grid = self._grid()
        used, sizes = np.unique(self.labels, return_counts=True)
        oddities = np.isin(grid, used[sizes == 1])  # a covered tile may be part of the lit group
        is_extra = len(used) == self._game.colors + 1
        for size, label in sorted(zip(sizes, used, strict=True)):
            mask = self._grid() == label
            if len(self._in_use()) <= fewest or not _is_one_group(mask, oddities):
                continue
            touched = set(neighbors(grid, -1)[mask].ravel())
            guess = self._lit(label, touched) if size == 1 or not self._game.walls else None
            if guess is None and size <= 2:
                guess = self._covered(label)
                self._is_covered[self.labels == label] = bool(guess)
            if guess:
                self.doubtful[self.labels == label] |= not guess[1]
                self._looks[self.labels == label] = self._looks[self.labels == guess[0]].mean(0)
                self._join(label, guess[0])
            elif len(self.labels) > 2 * _CROWD or (size > 1 and is_extra):
                self.doubtful[self.labels == label] = not self._game.walls

    def _lit(self, label: int, touched: set[int]) -> tuple[int, bool] | None:
        """The color of which `label` is a lit group, and whether that is sure.

        A group is all the joined tiles of its color, so it touches no other tile of that color.
        """
        used = list(self._in_use())
        middles = self._means(self._patches[:, 3:-3, 3:-3]).mean(axis=(1, 2))
        tints, looks, me = self.tints(), self._means(self._looks), used.index(label)
        drawings = self._means(self._patches).reshape(len(used), -1, 3)

        def gap_to(k: int) -> float:
            if max(chroma(tints[me]), chroma(tints[k])) < _GRAY:  # only their drawings can tell
                return 2 * _LIKE_HUE * (1 - _resemblance(drawings[me], drawings[k]))
            return min(_hue_gap(middles[me], middles[k]), _hue_gap(tints[me], tints[k]))

        gaps = sorted(
            (gap_to(k), k) for k, other in enumerate(used) if other not in touched | {label}
        )
        if not gaps:
            return None
        (gap, k), runner_up = gaps[0], gaps[1][0] if len(gaps) > 1 else 180
        is_crowded = len(self.labels) >= _CROWD
        alike = _same_drawing(looks[me], looks[k]) or strongest(middles[me] - middles[k]) < _NEAR
        if gap > (_LIKE_HUE if is_crowded else _SAME_HUE) or not (alike or is_crowded):
            return None
        is_darker = looks[me].mean() < looks[k].mean() - _FAR  # so the other would be the lit one
        lit = self._grid() == (used[k] if is_darker else label)
        is_credible = lit.sum() > (1 if alike else 2) and (not is_darker or _is_one_group(lit, lit))
        if is_darker and not is_credible and (self.labels == label).sum() == 1:
            return None
        is_telling = chroma(tints[k]) > _GRAY or drawings[k].std() > _FAR
        has_one_match = runner_up > 2 * gap + _SAME_HUE and is_telling
        is_sure = has_one_match and is_credible and not (self._game.walls or self._is_blurry)
        return used[k], bool(is_sure)

    def _covered(self, label: int) -> tuple[int, bool] | None:
        """The color that shows on what is left in sight of `label`, which is never sure."""
        used, sizes = np.unique(self.labels, return_counts=True)
        means = self._means(self._patches)
        is_same = strongest(means - means[used == label]) < _SAME_PIXEL
        shares = np.where(sizes > 2, is_same.mean(axis=(1, 2)), 0)
        second, best = np.sort(shares)[-2:]
        is_told = best - second > _GLIMPSE and (sizes > 2).sum() > 1
        return (used[shares.argmax()], False) if is_told else None

    def _doubt_near_pairs(self) -> None:
        """Doubt colors that were nearly joined, and two shades of one hue that hardly mingle."""
        rare, _, gap, limit = self._closest(unmarked=True)
        if gap < _CLOSE_CALL * limit:
            self.doubtful |= self.labels == rare
        for label, mean in zip(self._in_use(), self._means(self._looks), strict=True):
            mine = self.labels == label
            is_loose = distance(self._looks[mine], mean).mean() > _LOOSE * gap
            if is_loose or _has_two_hues(self._patches[mine]):
                self.doubtful |= mine
        used, sizes = np.unique(self.labels, return_counts=True)
        patches = self._means(self._patches)
        for a, b in itertools.combinations(sizes.argsort(kind="stable"), 2):  # the rarer first
            if _differ_in_scenery(patches[a], patches[b]):
                self.doubtful |= self.labels == used[a]
        grid, tints, looks = self._grid(), self.tints(), self._means(self._looks)
        around = neighbors(grid, -1)
        for a, b in itertools.combinations(range(len(used)), 2):
            if self._game.walls and distance(looks[a], looks[b]) > _TWINS:
                continue  # no group lights up, and crates come in many browns
            if _hue_gap(tints[a], tints[b]) < _SAME_HUE and _same_drawing(looks[a], looks[b]):
                rare, common = sorted(used[[a, b]], key=lambda label: (grid == label).sum())
                rows, columns = np.nonzero(grid == rare)
                among = grid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
                contacts = (around[grid == rare] == common).sum()
                if max(contacts, (among == common).sum()) < _MINGLED * len(rows):
                    self.doubtful |= self.labels == rare
