"""Knowing a file as ours when its format has no room for a mark, as a contest's input has none.

A receipt is a checksum of what we wrote, kept in the user's folder for the state of programs.
Without its receipt a file counts as someone else's, so losing a receipt loses no work.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from tilefall.core.files import OutputFile


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class FileWithReceipt(OutputFile):
    def __init__(self, name: str, kind: str, inputs: Iterable[str | None]) -> None:
        place = _checksum(os.fsencode(Path(name).resolve()))
        self._receipt = platformdirs.user_state_path("tilefall") / "receipts" / place
        super().__init__(name, kind, self._has_receipt, inputs)

    def _has_receipt(self, content: bytes) -> bool:
        with suppress(OSError):
            return self._receipt.read_bytes() == _checksum(content).encode()
        return False

    def write(self, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        super().write(data)
        with suppress(OSError):
            self._receipt.parent.mkdir(parents=True, exist_ok=True)
            self._receipt.write_text(_checksum(data))
