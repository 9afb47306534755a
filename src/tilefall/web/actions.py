"""What the page can ask for. Each action takes a request's JSON and returns the answer's."""

import threading
from dataclasses import replace

from typing_extensions import TypedDict

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import Replay, replay
from tilefall.core.records import validated
from tilefall.core.rules import RULE_SETS, Rules, Size, rule_set
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.formats.boards import read, write_boards
from tilefall.formats.solutions import moves_text
from tilefall.solving.answer import Solution
from tilefall.solving.generate import generate as puzzles_for
from tilefall.solving.request import asker, cores
from tilefall.solving.solve import solve
from tilefall.web import wire
from tilefall.web.wire import Json

SEARCH_SECONDS = 1.5  # for one search; advice takes at most two
GENERATE_SECONDS = 20
BRUSHES = ("red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink")
_ROOMY = 140  # cells; a game whose usual board is larger starts a newcomer on a smaller one


class _Pasted(TypedDict):
    text: str
    rules: str


class _Wish(TypedDict):
    rules: str
    size: list[int]
    level: str


def _sizes(rules: Rules) -> list[Size]:
    """Between walls, a board narrower than usual would be another game."""
    narrowest = rules.size[0] if rules.walled else 1
    return sorted(size for size in {rules.size, *rules.sizes} if size[0] >= narrowest)


def menu() -> Json:
    """The choices in the page's New game dialog."""
    rules = {
        name: {
            "title": each.title,
            "family": each.family,
            "instructions": each.instructions,
            "puzzle": each.puzzle,
            "sizes": _sizes(each),
            "size": each.size if each.size[0] * each.size[1] <= _ROOMY else (10, 10),
            "levels": each.levels,
        }
        for name, each in RULE_SETS.items()
    }
    return {"rules": rules, "brushes": wire.styles_json(BRUSHES), "maxSide": wire.MAX_SIDE}


def position(data: Json) -> Json:
    return wire.position_json(wire.read_game(data))


def files(data: Json) -> Json:
    line = wire.read_game(data)
    return {
        "board": write_boards([line.boards[0]], "board"),
        "moves": moves_text(line.moves),
    }


def parse(data: Json) -> Json:
    """Pasted boards, with the notices that a command would print on stderr."""
    pasted = validated(_Pasted, data)
    reading = read(pasted["text"], pasted["rules"] or None)
    return {"boards": wire.boards_json(reading.all()), "notices": list(map(str, reading.notices))}


def generate(data: Json, stop: threading.Event) -> Json:
    wish = validated(_Wish, data)
    rules = rule_set(wish["rules"])
    size = next((offered for offered in _sizes(rules) if list(offered) == wish["size"]), None)
    if not size or wish["level"] not in rules.levels:
        raise InputError("choose a size and a difficulty from the menu")
    colors, moves = rules.levels[wish["level"]]
    puzzles = puzzles_for(
        rules.name, size=size, colors=colors, moves=moves, time=GENERATE_SECONDS, stop=stop
    )
    return {"boards": wire.boards_json([replace(each.board, name="") for each in puzzles])}


def _search(board: Board, stop: threading.Event, goal: str | None = None) -> Solution:
    threads = max(1, cores() - 1)  # leave a core to the browser
    return solve(board, time=SEARCH_SECONDS, threads=threads, goal=goal, stop=stop)


def _advice(board: Board, moves: Moves | None, clearable: str, text: str) -> Json:
    """The page knows a move by the name that it has among the choices."""
    line, named = replay(board, moves or ()), []
    for before, move in zip(line.boards, line.moves, strict=False):
        choices = rules_of(board).choices(before).items()
        named.append(next(m for m, cells in choices if move[:2] in cells and m[2:] == move[2:]))
    return {"moves": named, "clearable": clearable, "text": text}


def _best_line(line: Replay, stop: threading.Event) -> Json:
    """The best line found, unless it leaves tiles and another is found that does not."""
    board, scored = line.board, line.score is not None
    best = _search(board, stop, "score" if scored else "clear")
    hopeless = rules_of(board).is_hopeless(board) or (best.proven and not scored)
    if scored and not best.cleared and not hopeless:
        fewest = _search(board, stop, "clear")
        best, hopeless = fewest if fewest.cleared else best, fewest.proven
    outlook = f" This line leaves {plural(best.tiles_left, 'tile')}."
    if line.score is not None and best.score is not None:
        outlook = f" This line ends with {plural(line.score + best.score, 'point')}."
    if best.cleared:
        return _advice(
            board, best.moves, "yes", "Yes, the board can still be cleared." + outlook * scored
        )
    if hopeless:
        return _advice(
            board, best.moves, "no", "No, the board cannot be cleared from here." + outlook
        )
    return _advice(
        board, best.moves, "unknown", "Unknown whether the board can be cleared." + outlook
    )


def _shortest_line(line: Replay, stop: threading.Event) -> Json:
    """A solution that meets the target or, failing that, the shortest of any length."""
    board, missed = line.board, ""
    if target := rules_of(board).target(board):
        left = target.moves - len(line.moves)
        found = _search(replace(board, moves=left), stop) if left > 0 else None
        if found and found.cleared:
            return _advice(
                board, found.moves, "yes", "Yes, the board can still be cleared on target."
            )
        missed = "perhaps not" if found and not found.proven else "not"
    found = _search(replace(board, moves=None, exact=False), stop)
    if found.cleared:
        but = f", but {missed} on target" if missed else ""
        return _advice(board, found.moves, "yes", f"Yes, the board can still be cleared{but}.")
    if found.proven:
        return _advice(board, None, "no", "No, the board cannot be cleared from here.")
    known = "The target is out of reach. " if missed == "not" else ""
    return _advice(board, None, "unknown", f"{known}Unknown whether the board can be cleared.")


def advice(data: Json, stop: threading.Event) -> Json:
    """The solver's line from here, and whether the board can be cleared: yes, no or unknown."""
    line = wire.read_game(data)
    must_clear = asker(None, "none", None, None)(line.board).must_clear
    return (_shortest_line if must_clear else _best_line)(line, stop)
