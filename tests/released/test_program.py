"""A program written for the release at commit a9112e1 gets the results that it promised."""

import json
from pathlib import Path

import pytest

from tests.released import program

RESULTS = json.loads(Path(program.__file__).with_name("results.json").read_text())


def as_released(now, then):
    """`now` without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_released(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_a_program_written_for_the_release_sees_the_same(part):
    then = RESULTS[part.__name__]
    assert as_released(program.observed(part), then) == then
