"""Shows a SameGame line in few pictures, each a board with up to six numbered taps.

A tap can go on a picture if, when its turn comes, some tile of its group is still where the picture
shows it. The order of the moves decides how often that holds:

    b b     Take the a's first and the b's fall, so they need a new picture.
    a a     Take the b's first and both taps fit on this one.

So a beam search looks for the order that needs the fewest pictures. It brings a move forward only
if every move still removes the very same tiles, which leaves the points and the last board alone.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import Replay, replay
from tilefall.errors import WrongAnswerError
from tilefall.render.groups import Groups, Tiles

MOST_TAPS = 6  # on one picture

# These bound the work, which then grows no faster than the length of the line.
_BEAM_WIDTH = 32
_MOST_NODES = 2400  # in all the beams together, so a very long line gets a narrower one
_LOOKAHEAD = 16  # only so many of the next moves may be brought forward


class Picture(NamedTuple):
    played: int  # the moves before it
    board: Board
    taps: Moves  # the next moves of the line; each is also a cell of `board`


class PicturedLine(NamedTuple):
    line: Replay  # in the order of the pictures
    pictures: list[Picture]


class _Node(NamedTuple):
    """The first moves of a new order."""

    pictures: tuple[Moves, ...]  # the taps on each
    shown: Tiles  # on the last picture
    left: Tiles  # after its taps
    rest: tuple[int, ...]  # the other moves' indices, in an order that is known to work


def in_pictures(line: Replay, played: int = 0) -> PicturedLine:
    """The pictures for the moves after the first `played`, and the line as they have it.

    Moves change places only if that saves a picture. A Mayan move gets a picture of its own.
    """
    start = line.boards[0]
    moves = line.moves[played:]
    if rules_of(start).directions:
        taps: tuple[Moves, ...] = tuple((move,) for move in moves)
    else:
        groups = Groups(replay(line.boards[played], moves))
        in_given_order = _beam_search(groups, lookahead=1)
        taps = min(in_given_order, _beam_search(groups, _LOOKAHEAD), key=len)

    reordered = replay(start, line.moves[:played] + sum(taps, ()))
    if reordered.board != line.board or sorted(reordered.points) != sorted(line.points):
        raise WrongAnswerError("the reordered line has another result", str(start))
    pictures = []
    for each in taps:
        pictures.append(Picture(played, reordered.boards[played], each))
        played += len(each)
    # The score is the same, but only `line` knows of any penalty for the tiles that are left.
    return PicturedLine(replace(reordered, score=line.score), pictures)


def _beam_search(groups: Groups, lookahead: int) -> tuple[Moves, ...]:
    """The taps on each picture, for the best order that is found."""
    beam = [_Node((), groups.all_tiles, groups.all_tiles, tuple(range(len(groups.tiles))))]
    for _ in groups.tiles:
        width = min(_BEAM_WIDTH, 1 + _MOST_NODES // len(groups.tiles))
        children = [child for node in beam for child in _children(groups, node, lookahead)]
        distinct: dict[tuple[Tiles, Tiles], _Node] = {}
        for child in sorted(children, key=_rank):
            distinct.setdefault((child.shown, child.left), child)
        beam = list(distinct.values())[:width]
    return beam[0].pictures


def _rank(node: _Node) -> tuple[int, int, int]:
    """Fewer pictures, then more room on the last, then early moves done, as others wait on them."""
    return len(node.pictures), len(node.pictures[-1]), -sum(node.rest)


def _children(groups: Groups, node: _Node, lookahead: int) -> Iterator[_Node]:
    has_room = bool(node.pictures) and len(node.pictures[-1]) < MOST_TAPS
    for place, index in enumerate(node.rest[:lookahead]):
        passed = node.rest[:place]
        if not _can_go_first(groups, node.left, index, passed):
            continue
        left = node.left - groups.tiles[index]
        rest = passed + node.rest[place + 1 :]
        if has_room and (cell := groups.unmoved_cell(index, node.shown, node.left)):
            *full, last = node.pictures
            yield _Node((*full, (*last, cell)), node.shown, left, rest)
        else:
            cell = groups.unmoved_cell(index, node.left, node.left)
            assert cell
            yield _Node((*node.pictures, (cell,)), node.left, left, rest)


def _can_go_first(groups: Groups, left: Tiles, index: int, passed: tuple[int, ...]) -> bool:
    """Whether a move works before those that it passes. Later ones then meet the same board."""
    for each in index, *passed:
        if not groups.is_group(each, left):
            return False
        left -= groups.tiles[each]
    return True
