"""Screenshots. The `vision` package does the looking."""

import codecs
import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tilefall.core.board import Board
from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.core.rules import Rules, Size
from tilefall.errors import InputError
from tilefall.formats.document import Document
from tilefall.formats.grid import padded_to

if TYPE_CHECKING:
    from tilefall.vision.values import Hints, Reading

_BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_GAMES_NAMED = 3


def recognizes(document: Document) -> bool:
    """Pillow never sees text: it is slow to import, and takes "BM" or "P1" for a picture."""
    if document.data.startswith(_BYTE_ORDER_MARKS) or not re.search(rb"[\0-\x08]", document.data):
        return False
    from tilefall.vision.decode import is_picture

    return is_picture(document.data)


def hints(rules: Rules) -> "Hints":
    from tilefall.vision.values import Hints

    sizes = (rules.size, *(size for sizes in rules.games.values() for size in sizes))
    return Hints(sizes, rules.colors, rules.closes, rules.walled)


def seen(content: bytes, rules: Rules | None, crop: Any = None, **given: Any) -> "Reading":
    """What a picture shows, doubts and all. `given` are the other options of `read_image`."""
    from tilefall.vision.decode import decode
    from tilefall.vision.reader import read_image
    from tilefall.vision.values import Box, Hints

    image = decode(content, crop and Box(*crop))
    return read_image(image, hints(rules) if rules else Hints(), is_cropped=bool(crop), **given)


def board_of(reading: "Reading", rules: Rules) -> Board:
    columns = ("".join(column).replace(".", "") for column in zip(*reading.rows[::-1], strict=True))
    return Board(
        tuple(map(tuple, columns)), max(len(reading.rows), padded_to(rules)[1]), rules.name
    )


def _misfit(reading: "Reading", rules: Rules, size: Size) -> float:
    """How little the reading looks like a game of `size`. The weights are set by trial."""
    board, floor = board_of(reading, rules), reading.rows[-1].strip(".")
    is_full = board.tiles_left == len(floor) * len(reading.rows)
    spare = [
        usual - seen for usual, seen in zip(size, (len(floor), len(reading.rows)), strict=True)
    ]
    return (
        sum(abs(cells) if is_full or cells < 0 else cells / 10 for cells in spare)
        + 2 * abs(math.log(reading.room / size[0]))  # a phone is about as wide as its board
        + abs(len(board.colors) - rules.colors) / 10
        + 5 * ("." in floor and rules.closes != "none")
        + (0 if not rules.puzzle else 3 if is_full or rules.oddity(board) else -1)
    )


def likely_games(reading: "Reading") -> dict[str, Rules]:
    """For each rule set the game that a reading looks most like, by title, the likeliest first."""
    best = (
        min(
            (_misfit(reading, rules, size), order, title, rules)
            for order, (title, sizes) in enumerate(rules.games.items())
            for size in sizes
        )
        for rules in RULE_SETS.values()
    )
    return {title: rules for *_, title, rules in sorted(best, key=lambda game: game[0])}


def _sure_board(document: Document, rules: Rules | None) -> Board:
    from tilefall.vision.values import NoGridError

    given = dict(document.given)
    is_for_checking = given.pop("is_for_checking", False)
    try:
        reading = seen(document.data, rules, **given)
    except NoGridError as error:
        cure = "give its --crop and --size to 'tilefall read', and solve what that prints"
        raise InputError(f"{error.cause}; if it has one, {cure}") from None
    if not rules:
        games = list(likely_games(reading).items())[:_GAMES_NAMED]
        named = ", ".join(f"{each.name} ({title})" for title, each in games)
        raise InputError(
            "a picture does not say which game it is, so name it with --rules (in Python, rules=); "
            f"the likeliest for this grid: {named}"
        )
    if reading.doubts and not is_for_checking:
        raise InputError(
            f"{reading.doubts[0].text}; check the board that 'tilefall read' prints for this "
            "picture and these --rules, and solve that"
        )
    for doubt in reading.doubts:
        document.tell(doubt.text)
    return board_of(reading, rules)


def read(document: Document, rules: str | None) -> Iterator[Board]:
    """A picture in doubt is refused, unless `document.given` says that it `is_for_checking`."""
    rules = rules or document.fallback_rules
    try:
        yield _sure_board(document, rule_set(rules) if rules else None)
    except InputError as error:
        raise InputError(error.cause, document.source) from None


def own_tiles(document: Document, rules: Rules) -> dict[str, str]:
    """The address of a picture for each color, if the board was read from a picture."""
    if document.format != "picture":
        return {}
    from tilefall.vision.cutouts import cutouts
    from tilefall.vision.decode import decode

    return cutouts(decode(document.data), seen(document.data, rules))
