"""Text as people save it, and arbitrary text made of the pieces that readers look for."""

from hypothesis import strategies as st

from tilefall.formats.boards import read

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {32: 0x3000}


def boards_and_notices(content, rules=None):
    found = read(content, rules)
    return found.boards, found.notices


def each_line(text, form):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n"),
    "no final break": str.rstrip,
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "ctrl-z": lambda text: text + "\x1a",
    "no-break": lambda text: text.replace(" ", "\xa0"),
    "full-width": lambda text: text.translate(FULL_WIDTH),
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: each_line(text.replace(" ", ";"), "{};"),
    "quoted": lambda text: each_line(text.replace(" ", '","'), '"{}"'),
    "trailing": lambda text: each_line(text, "{},, "),
    "indented": lambda text: each_line(text, "    {}"),
    "tab-indented": lambda text: each_line(text, "\t{}"),
    "comment": lambda text: "# note: mine\n" + text,
    "title": lambda text: "My puzzle\n" + text,
    "title apart": lambda text: "Level 3\n\n" + text,
    "title with a colon": lambda text: "Level 3: the hard one\nby me\n" + text,
}
PIECES = [
    *"ab01.-,; \t\n\n[]()'\"#:{}\\\r\u200d\u0301\ufe0f\U0001f1eb\U0001f3fd\U0001f7e5\xb2\xdf",
    *("name: ", "rules: mayan\n", "moves: ", "exact: ", "2x1:", "1 2 3\n", "0\n", "1 0\n", "-1"),
    *("red", "Title ", "None", "1.0", '{"moves": ', '"score":', "null", "[[", "]]", "9" * 5000),
    *("|", "+---", "0 | a", "size: 2x2\n", "2x2\n", "names: ", "[1,] ", " = ", "mayan, 1x1\n"),
    *("1. (0, 0)", "SAVEFILE:", '{"testIn": "', "1 ", "2 ", "A B C\n"),
]
ARBITRARY = st.text() | st.binary() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
