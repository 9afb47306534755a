"""What the page can ask for. Each action takes a request's JSON and returns the answer's."""

import os
import threading
from collections import Counter
from dataclasses import replace
from itertools import chain

from tilefall import formats
from tilefall.board import Board, Move, rules_of
from tilefall.errors import InputError
from tilefall.game import Replay, replay
from tilefall.rulesets import RULE_SETS, rule_set
from tilefall.samegame.rules import group
from tilefall.solver import Solution, solve
from tilefall.web import wire
from tilefall.web.wire import Json, field
from tilefall.words import plural

SEARCH_SECONDS = 1.5  # for one search; advice takes at most two
GENERATE_SECONDS = 20
BRUSHES = ("red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink")
SIZES = {
    "samegame": [(6, 6), (10, 10), (10, 16), (15, 10), (15, 15), (20, 15)],
    "mayan": [(5, 7), (7, 9), (8, 10)],
}
# For each difficulty: the colors and, in Mayan, the moves of the shortest solution.
LEVELS: dict[str, dict[str, tuple[int, int | None]]] = {
    "samegame": {"easy": (3, None), "medium": (4, None), "hard": (5, None)},
    "mayan": {"easy": (3, 2), "medium": (4, 3), "hard": (5, 4)},
}


def _sizes(rules: str) -> list[tuple[int, int]]:
    """A Mayan board narrower than usual would come back from its file padded, so none is."""
    chosen = rule_set(rules)
    narrowest = chosen.size[0] if chosen.family == "mayan" else 1
    return [size for size in SIZES[chosen.family] if size[0] >= narrowest]


def menu() -> Json:
    """The choices in the page's New game dialog."""
    rules = {
        name: {
            "title": wire.TITLES[name],
            "family": each.family,
            "sizes": _sizes(name),
            "levels": LEVELS[each.family],
        }
        for name, each in RULE_SETS.items()
    }
    return {"rules": rules, "brushes": wire.styles_json(BRUSHES), "maxSide": wire.MAX_SIDE}


def position(data: Json) -> Json:
    return wire.position_json(wire.read_game(data))


def files(data: Json) -> Json:
    line = wire.read_game(data)
    return {
        "board": formats.write_boards([line.boards[0]], "board"),
        "moves": formats.moves_text(line.moves),
    }


def parse(data: Json) -> Json:
    """Pasted boards, with the notices that a command would print on stderr."""
    reading = formats.read(field(data, "text", str), field(data, "rules", str) or None)
    return {"boards": wire.boards_json(reading.all()), "notices": list(map(str, reading.notices))}


def generate(data: Json, stop: threading.Event) -> Json:
    from tilefall import generator

    rules, level = field(data, "rules", str), field(data, "level", str)
    size, levels = tuple(field(data, "size", list)), LEVELS[rule_set(rules).family]
    size = next((offered for offered in _sizes(rules) if offered == size), ())
    if not size or level not in levels:
        raise InputError("choose a size and a difficulty from the menu")
    colors, moves = levels[level]
    puzzles = generator.generate(
        rules, size=size, colors=colors, moves=moves, time=GENERATE_SECONDS, stop=stop
    )
    return {"boards": wire.boards_json([replace(each.board, name="") for each in puzzles])}


def _search(board: Board, stop: threading.Event, goal: str | None = None) -> Solution:
    threads = max(1, (os.cpu_count() or 1) - 1)  # leave a core to the browser
    return solve(board, time=SEARCH_SECONDS, threads=threads, goal=goal, stop=stop)


def _advice(moves: tuple[Move, ...] | None, clearable: str, text: str) -> Json:
    return {"moves": moves or (), "clearable": clearable, "text": text}


def _samegame_advice(line: Replay, stop: threading.Event) -> Json:
    """The best line found, unless it leaves tiles and another is found that does not."""
    board, scored = line.board, line.score is not None
    best = _search(board, stop, "score" if scored else "clear")
    hopeless = 1 in Counter(chain(*board.columns)).values() or (best.proven and not scored)
    if scored and not best.cleared and not hopeless:
        fewest = _search(board, stop, "clear")
        best, hopeless = fewest if fewest.cleared else best, fewest.proven
    outlook = f" This line leaves {plural(best.tiles_left, 'tile')}."
    if line.score is not None and best.score is not None:
        outlook = f" This line ends with {plural(line.score + best.score, 'point')}."
    # The page knows each group by its leftmost, lowest tile.
    plan = replay(board, best.moves or ())
    moves = tuple(min(group(*pair)) for pair in zip(plan.boards, plan.moves, strict=False))
    if best.cleared:
        return _advice(moves, "yes", "Yes, the board can still be cleared." + outlook * scored)
    if hopeless:
        return _advice(moves, "no", "No, the board cannot be cleared from here." + outlook)
    return _advice(moves, "unknown", "Unknown whether the board can be cleared." + outlook)


def _mayan_advice(line: Replay, stop: threading.Event) -> Json:
    """A solution that meets the target or, failing that, the shortest of any length."""
    board, missed = line.board, ""
    if board.moves is not None:
        left = board.moves - len(line.moves)
        found = _search(replace(board, moves=left), stop) if left > 0 else None
        if found and found.cleared:
            return _advice(found.moves, "yes", "Yes, the board can still be cleared on target.")
        missed = "perhaps not" if found and not found.proven else "not"
    found = _search(replace(board, moves=None, exact=False), stop)
    if found.cleared:
        but = f", but {missed} on target" if missed else ""
        return _advice(found.moves, "yes", f"Yes, the board can still be cleared{but}.")
    if found.proven:
        return _advice(None, "no", "No, the board cannot be cleared from here.")
    known = "The target is out of reach. " if missed == "not" else ""
    return _advice(None, "unknown", f"{known}Unknown whether the board can be cleared.")


def advice(data: Json, stop: threading.Event) -> Json:
    """The solver's line from here, and whether the board can be cleared: yes, no or unknown."""
    line = wire.read_game(data)
    advise = _mayan_advice if rules_of(line.board).family == "mayan" else _samegame_advice
    return advise(line, stop)
