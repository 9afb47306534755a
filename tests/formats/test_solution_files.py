"""Files of solutions, as programs write them and as people save them."""

import json

import pytest
from hypothesis import given, settings

from tests.helpers.texts import ARBITRARY, SAVED
from tilefall import InputError, parse
from tilefall.formats.document import Document
from tilefall.formats.moves import claims_in
from tilefall.formats.solutions import moves_text, solution_line


def claims(text):
    return claims_in(Document(text, "s"))


@pytest.mark.parametrize("save", SAVED)
def test_moves_as_people_save_them(save):
    (claim,) = claims(SAVED[save]("0 1 right\n2 0 -1\n10 3 Up\n"))
    assert claim.moves == ((0, 1, "right"), (2, 0, "left"), (10, 3, "up"))


def test_solutions_round_trip():
    moves = ((0, 1), (2, 0))
    facts = {"score": 7, "cleared": False, "tiles_left": 2}
    line = solution_line(parse("aa"), moves=moves, **facts, proven=True, seconds=1, penalty="total")
    for text in line, json.dumps([json.loads(line)], indent=2), line.encode("utf-16"):
        (claim,) = claims(text)
        assert (claim.moves, claim.penalties) == (moves, ("total",))
        assert facts.items() <= {each.fact: each.value for each in claim.statements}.items()
    for text in moves_text(moves), json.dumps(moves), "x,y\n(0, 1)\n(2, 0)":
        assert claims(text)[0].moves == moves
    assert claims("-1\n")[0].moves is None


@settings(max_examples=400)
@given(ARBITRARY)
def test_any_text_gives_claims_or_our_error(text):
    try:
        assert claims(text)
    except InputError as error:
        assert error.source == "s"
