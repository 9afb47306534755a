"""Fixed work gives fixed numbers. A change that moves one has changed the rules or a search.

The move counts hold forever. A search's signature may change only on the evidence of a trial.
"""

import json
import zlib

import pytest

from tilefall import Board, generate, legal_moves, play
from tilefall.core.search import Limits, SearchResult
from tilefall.solving.request import question_maker

CROWDED = ["abcdabc", "bcdeac", "deabde", "eabced", "cd"]


def random_board(rules, size, colors):
    (puzzle,) = generate(rules, size=size, colors=colors, random=True, seed=1)
    return puzzle.board


def perft(board, depth):
    moves = legal_moves(board)
    return len(moves) if depth == 1 else sum(perft(play(board, m), depth - 1) for m in moves)


def signature(board, effort, goal=None, penalty="none", moves=None, exact=False):
    """A checksum of the line, if any; whether it is proven; and the positions that it took."""
    question = question_maker(goal, penalty, moves, exact)(board)
    *_, found = question.rules.search(
        question, Limits(effort=effort, threads=2, seed=1), SearchResult()
    )
    return found.moves and zlib.crc32(json.dumps(found.moves).encode()), found.proven, found.work


@pytest.mark.parametrize(
    ("board", "counts"),
    [
        (random_board("samegame", (7, 6), 3), [8, 54, 301, 1341]),
        (Board(CROWDED, 7, "mayan"), [45, 2022, 90635]),
        (Board(CROWDED, 9, "move-the-box"), [89, 7918]),
    ],
    ids=["samegame", "mayan", "move-the-box"],
)
def test_perft(board, counts):
    assert [perft(board, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("kind", "question", "expected"),
    [
        (("samegame", (15, 15), 5), {}, (2743105106, False, 2002803)),
        (("samegame", (15, 15), 5), {"penalty": "colors"}, (2743105106, False, 2002830)),
        (("tatham-s1", (15, 10), 3), {"penalty": "total"}, (3631119085, False, 2001970)),
        (("clickomania", (10, 16), 7), {}, (1740256154, True, 988334)),
        (("samegame", (7, 7), 4), {}, (371321254, True, 1920609)),
        (("tatham", (6, 5), 3), {}, (3662747773, True, 1127)),
    ],
    ids=str,
)
def test_samegame_search(kind, question, expected):
    assert signature(random_board(*kind), 2, **question) == expected


@pytest.mark.parametrize(
    ("board", "question", "expected"),
    [
        (Board(CROWDED, 7, "mayan"), {"moves": 6, "exact": True}, (None, True, 716)),
        (
            Board(["bbehhcg", "adhdcbd", "gff", "adcfgee", "a"], 7, "mayan"),
            {},
            (1985787720, True, 144751),
        ),
        (
            Board(["c", "cdbdb", "acbdacd", "bbcad", "cdbbd"], 7, "mayan"),
            {"moves": 8, "exact": True},
            (2032252956, True, 3543),
        ),
        (
            Board(["", "", "d", "aaedb", "ddcdecb", "accecedee", "acb"], 9, "move-the-box"),
            {"moves": 6},
            (1450643742, True, 41978),
        ),
        (
            Board(
                ["be", "bedeeg", "ffccecfbge", "begdceg", "b", "dgeeagaaee", "", ""], 10, "mayan"
            ),
            {"moves": 9},
            (2747036705, True, 1554515),
        ),
        (
            Board(["ccgbb", "ebbcead", "dfbfaeg", "dgfbf", "a"], 7, "mayan"),
            {},
            (2610048996, True, 76602),
        ),
        (
            Board(["a", "cb", "acbaabaab", "dcaaba", "adbb", "da", ""], 9, "move-the-box"),
            {"moves": 7, "exact": True},
            (2227375707, True, 26273),
        ),
    ],
    ids=range(7),
)
def test_mayan_search(board, question, expected):
    assert signature(board, 2, **question) == expected
