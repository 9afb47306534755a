"""A link to a puzzle, however it is handed over."""

import base64
import zlib

import pytest

from tilefall import Board, InputError, load, load_all, parse, parse_all
from tilefall.formats import limits
from tilefall.formats.boards import read
from tilefall.formats.document import Document
from tilefall.formats.link import fragment

BOARD = Board(["brr", "rbg", "rbg"], 3, "tatham", name="mine")
OTHER = Board(["aa", "", "a", "", ""], 7, "mayan", moves=1)
LINK = f"https://example.org/play/{fragment(BOARD)}"


def link_to(text):
    return "#puzzle-1=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


@pytest.mark.parametrize(
    "text",
    [
        LINK.removeprefix("https://"),
        f"localhost:8339/{fragment(BOARD)}",
        fragment(BOARD),
        f"Puzzle: {LINK}",
        f"Can you beat 12 on {LINK}? I can't.",
        f"<{LINK}>",
        f"[today's]({LINK})",
        f'<a href="{LINK}">here</a>',
        f"Hi Ann,\n\ntry this one:\n{LINK}\n\nSee you,\nBo",
        f"[InternetShortcut]\r\nURL={LINK}\r\n",
        f"试试这个\uff1a{LINK}。",
    ],
    ids=lambda text: ascii(text.replace(fragment(BOARD), "")),
)
def test_a_link_among_words(text):
    assert parse(text) == load(text) == BOARD


@pytest.mark.parametrize("form", ["{}\n", "{} ", "- {}\n\n", "1. Level: {}\n", '"name","{}"\n'])
def test_many_links_to_a_file(form):
    boards = [BOARD, OTHER, BOARD, OTHER]
    assert parse_all("".join(form.format(f"a.org/{fragment(each)}") for each in boards)) == boards


def test_a_bad_link_spares_the_others():
    first, bad, last = read(f"{LINK}\n{LINK[:-6]}\n{LINK}").boards
    assert (first, last, bad.error.line) == (BOARD, BOARD, 2)
    assert "cut short" in bad.error.cause


@pytest.mark.parametrize("head", ["# from {}", "source: {}", "name: {}", "From {}"])
@pytest.mark.parametrize("rows", ["aab", "aab\nabb", "cat dog\ncat cat"])
def test_a_link_above_rows_only_says_where_they_came_from(head, rows):
    assert parse(f"{head.format(LINK)}\n{rows}") == parse(rows)


@pytest.mark.parametrize("command", ["read", "show"])
def test_a_link_is_an_argument_and_no_message_repeats_it(cli, command):
    assert "tatham" in cli(command, LINK).stdout
    done = cli(command, LINK[:-6])
    assert done.returncode == 2 and "link, line 1: this link is cut short" in done.stderr
    assert LINK[-30:-6] not in done.stderr


def test_a_file_with_the_name_of_a_link_comes_first(tmp_path):
    (path := tmp_path / fragment(BOARD)).write_text("aab")
    assert load_all(path) == [parse("aab")]


def test_rules_to_fall_back_on_do_not_change_those_in_a_link():
    document = Document(f"{LINK}\n{link_to('aab')}")
    document.fallback_rules = "popstar"
    assert [board.rules for board in read(document).all()] == ["tatham", "popstar"]


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("#" * (limits.MAX_LINK_BYTES + 1), 1),
        ("#" * (limits.MAX_LINK_BYTES - 3) + "\naa", 17),
        ("\n" * 300_000 + "aa", 2),
        ("size: 1000x1000\naa", 21),
    ],
    ids=["one link", "bytes", "lines", "cells"],
)
def test_limits(text, copies):
    with pytest.raises(InputError, match="limit"):
        parse_all(f"{link_to(text)}\n" * copies)
