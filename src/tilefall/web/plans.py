"""The solver's answers in the form that coach.js and review.js keep: a plan, and `known`."""

import threading

from pydantic import TypeAdapter

from tilefall.core.board import Board
from tilefall.solving.record import Record, replayed
from tilefall.web import solver
from tilefall.web.requests import Json


def _with_record(request: Json) -> Json:
    known = request.get("known") or request.get("record") or []
    record = [{"played": [], "rest": each} if isinstance(each, list) else each for each in known]
    return {key: request[key] for key in request if key != "known"} | {"record": record}


def plan(request: Json, stop: threading.Event) -> Json:
    answer = solver.advice(_with_record(request), stop)
    if "text" not in answer:
        return answer
    board = Board(**request["board"])
    game = replayed(board, tuple(map(tuple, request["moves"])))
    record = Record(board, TypeAdapter(solver.Findings).validate_python(answer["record"]))
    seconds = request.get("seconds", solver.USUAL_SECONDS)
    best, clearing = (
        solver.advice_json(game, record, aim, seconds) for aim in ("best", "clearing")
    )
    assert best and clearing
    played = len(game.moves)
    lines = [
        each | {"moves": each["moves"][played:], "words": each["words"][played:], "label": label}
        for each, other in ((best, clearing), (clearing, best))
        for label in [other["others"][0]["label"] if other["others"] else ""]
        if each["moves"] and (each is best or best["others"])
    ]
    return answer | {"lines": lines, "known": answer["record"]}


def review(request: Json, stop: threading.Event) -> Json:
    answer = solver.comparison(_with_record(request), stop)
    return answer | {"known": answer["record"]}
