"""Hints and reviews, which are all read from one record of the best that is known."""

import json
import re
import threading
from dataclasses import asdict

import pytest

from tilefall import Board, generate, legal_moves, parse, replay, solve
from tilefall.solving.record import KEPT_FINDINGS
from tilefall.web import position, solver

ONE_MOVE = "rules: mayan\nmoves: 1\naa.a.\n"
NO_TARGET = "rules: mayan\naa.a.\n"
TWO_WAYS = "rules: tatham\nabaa\nabaa\nbbab"  # 29 points leave a tile, and 18 clear the board


def game(text, *moves):
    return {"board": asdict(parse(text)), "moves": list(moves)}


def search(action, request, **more):
    return json.loads(json.dumps(action(request | more, threading.Event())))


def read(request, **more):
    """What the page shows with no search."""
    return json.loads(json.dumps(position.position(request | more)))


def end_of(request, advice):
    return replay(Board(**request["board"]), advice["moves"] or request["moves"])


def finding(line, **more):
    return {"played": [], "rest": line, **more}


@pytest.mark.parametrize(
    ("asked", "clears", "words"),
    [
        (game("bbaaab"), True, "1002 points"),
        (game("bbaaab", [0, 0]), False, "cannot"),
        (game("ccabab"), False, "cannot"),
        (game("rules: clickomania\nccabab"), False, "leaves 4 tiles"),
        (game(ONE_MOVE), True, "cleared on target"),
        (game(ONE_MOVE, [3, 0, "right"]), True, "but not on target"),
        (game("rules: mayan\naa.b."), False, "cannot"),
    ],
)
def test_advice_tells_whether_the_board_can_be_cleared(asked, clears, words):
    advice = search(solver.advice, asked, aim="clearing")
    assert words in advice["text"]
    assert end_of(asked, advice).board.cleared is clears


@pytest.mark.parametrize("rules", ["tatham", "jawbreaker", "samegame(ending=max(0, 1-r))"])
def test_the_best_line_and_the_best_that_clears_both_say_that_the_board_clears(rules):
    asked = game(TWO_WAYS.replace("tatham", rules))
    record = search(solver.advice, asked)["record"]
    advice = [read(asked, record=record, aim=aim)["advice"] for aim in ("best", "clearing")]
    assert all("can still be cleared" in each["text"] for each in advice)
    best, clearing = (end_of(asked, each) for each in advice)
    ends = list(every_end(parse(TWO_WAYS.replace("tatham", rules))))
    assert best.score == max(end.score for end in ends)
    assert clearing.score == max(end.score for end in ends if end.board.cleared)


def every_end(board, moves=()):
    line = replay(board, moves)
    if not legal_moves(line.board):
        yield line
    for move in legal_moves(line.board):
        yield from every_end(board, (*moves, move))


@pytest.mark.parametrize("aim", ["best", "clearing"])
def test_a_line_stays_the_same_forward_and_back_with_no_new_search(aim):
    first = search(solver.advice, game(TWO_WAYS), aim=aim)
    for played in range(len(first["moves"])):
        asked = game(TWO_WAYS, *first["moves"][:played])
        assert read(asked, record=first["record"], aim=aim)["advice"]["moves"] == first["moves"]


@pytest.mark.parametrize(
    ("asked", "undos"),
    [
        (game(ONE_MOVE), None),
        (game(ONE_MOVE, [3, 0, "right"]), 1),
        (game(ONE_MOVE.replace("1", "3"), [3, 0, "right"], [0, 0, "right"], [0, 0, "right"]), 2),
        (game("rules: mayan\naa.b.", [3, 0, "left"]), None),
        (game(NO_TARGET), None),
        (game(NO_TARGET, [3, 0, "right"]), 1),
        (game("rules: mayan\naa..a", [4, 0, "left"]), None),
        (game("rules: mayan\naa..a", [4, 0, "left"], [0, 0, "right"], [0, 0, "right"]), 2),
    ],
)
def test_advice_counts_the_undos_that_bring_back_the_win_or_the_shortest_line(asked, undos):
    advice = search(solver.advice, asked)
    assert advice["undos"] == undos
    assert not (undos and (advice["tone"] == "yes" or advice["moves"]))


def test_a_search_cut_short_is_unknown():
    advice = search(solver.advice, game("rules: mayan\nabcab\nbcabc\ncabca"), seconds=1e-9)
    assert (advice["tone"], advice["moves"]) == ("unknown", [])


@pytest.mark.parametrize(
    ("asked", "words", "costliest"),
    [
        (game("aaa", [0, 0]), "You: 1001 points. Solver: 1001 points, the best possible.", None),
        (game("rules: clickomania\nbbaab", [0, 0], [0, 0]), "cost the most: 1 tile.", 1),
        (
            game(NO_TARGET, [0, 0, "right"], [3, 0, "left"]),
            "You: 2 moves. Solver: 1 move, the fewest possible. Move 1 cost the most: 1 move.",
            1,
        ),
    ],
)
def test_a_review_speaks_of_what_the_rules_count(asked, words, costliest):
    answer = search(solver.comparison, asked)
    assert words in answer["text"]
    assert answer["costliest"] == costliest
    assert read(asked, record=answer["record"])["review"]["text"] == answer["text"]


@pytest.fixture(scope="module")
def searched():
    """A board on which a very short search falls far short, and the line of a real search."""
    (puzzle,) = generate("samegame", random=True, seed=4)
    return puzzle.board, solve(puzzle.board, effort=6)


@pytest.mark.parametrize("played", [0, 9])
def test_no_hint_is_worse_than_a_known_line_or_the_players_own(searched, played):
    board, best = searched
    asked = game(str(board), *best.moves[:played]) | {"seconds": 0.001}
    assert end_of(asked, search(solver.advice, asked)).score < best.score
    for known in {"record": [finding(best.moves)]}, {"finished": best.moves}:
        assert end_of(asked, search(solver.advice, asked | known)).score >= best.score


def test_a_review_and_a_hint_each_know_what_the_other_found(searched):
    board, best = searched
    weak = solve(board, time=0.001).moves
    finished, start = game(str(board), *weak), game(str(board))
    record = []
    for better in [], [finding(best.moves, seconds=6)]:
        review = search(solver.comparison, finished, record=record + better, seconds=0.05)
        hint = search(solver.advice, start, record=review["record"], seconds=0.05)
        hinted, record = end_of(start, hint).score, hint["record"]
        assert hinted >= int(re.search(r"Solver: (\d+)", review["text"])[1])
        review = search(solver.comparison, finished, record=record, seconds=0.05)
        assert int(re.search(r"Solver: (\d+)", review["text"])[1]) >= hinted
    assert hinted >= best.score


def test_the_review_neither_praises_nor_blames_the_solvers_own_moves(searched):
    board, best = searched

    def review(moves, own, known, seconds):
        advised = list(range(own, len(moves)))
        record = [finding(line) for line in known]
        asked = game(str(board), *moves) | {"advised": advised, "record": record}
        return search(solver.comparison, asked, seconds=seconds)

    assert "You beat the solver" in review(best.moves, 99, [], 0.001)["text"]
    for own in 0, 5:
        assert "You beat" not in review(best.moves, own, [best.moves], 0.001)["text"]
    weak = solve(board, time=0.001).moves
    assert review(weak, 0, [weak, best.moves], 0.3)["costliest"] is None
    assert review(weak, 2, [weak, best.moves], 0.3)["costliest"] in (None, 1, 2)


def test_a_long_record_is_cut_but_keeps_its_best_line():
    best, *others = sorted(every_end(parse(TWO_WAYS)), key=lambda end: -end.score)
    record = [finding(best.moves, seconds=2), *[finding(others[-1].moves)] * 100]
    kept = search(solver.advice, game(TWO_WAYS), record=record)["record"]
    assert len(kept) == KEPT_FINDINGS + 1
    assert replay(parse(TWO_WAYS), kept[0]["rest"]) == best


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("rules: mayan\naa.b.\nbbbb.", "It cannot be cleared, as red has only 2 tiles."),
        ("rules: mayan\nmoves: 1\naa..a", "It cannot be won in at most 1 move: it needs 2."),
        (ONE_MOVE, "Shortest: 1 move; proven."),
    ],
)
def test_the_analysis_leads_with_what_matters_and_names_colors_by_their_look(text, headline):
    names = {"a": "red", "b": "blue", "c": "yellow"}
    found = search(solver.analysis, {"board": asdict(parse(text)), "names": names})
    assert found["headline"]["text"] == headline
