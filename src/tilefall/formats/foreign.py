"""Saying what a file seems to be when it is none of ours."""

import re

from tilefall.errors import InputError

_BINARY = {
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a": "a picture",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a spreadsheet, a document or a ZIP archive",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b": "a gzip archive",
    rb"\x93NUMPY": "a saved NumPy array",
}
_TEXT = {
    r'[\s\[]*\{.*"moves": *(\[|null)': "a solution; give the file of boards before it",
    r"""[\s\[]*\{\s*(["'][^"']*["']\s*:|\}\s*$)""": (
        'JSON objects without "rows"; give a list of rows, each a list of colors'
    ),
    r"\s*<[!?a-zA-Z]{1,20}[ >]|\{\\rtf": "HTML, XML or rich text; save the rows as plain text",
}


def refuse_binary(head: bytes, source: str | None) -> None:
    """Raise InputError if `head`, the start of a file, has a known binary format's signature."""
    for pattern, what in _BINARY.items():
        if re.match(pattern, head, re.DOTALL):
            cause = f"this is not a text file but seems to be {what}; give plain text or CSV"
            raise InputError(cause, source)


def refuse_text(head: str, source: str | None) -> None:
    """Raise InputError if `head`, the start of a text, is plainly something other than rows."""
    if head.lstrip().startswith("<NA>"):  # pandas's empty cell, and no HTML tag
        return
    for pattern, what in _TEXT.items():
        if re.match(pattern, head):
            raise InputError(f"this is no board but seems to be {what}", source)
