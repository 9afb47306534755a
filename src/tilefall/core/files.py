"""Writing files so that a failure leaves the old one intact."""

import os
import shutil
import uuid
from pathlib import Path

from tilefall.errors import InputError


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file at `path` in one atomic step."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or pipe has no old content
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".tilefall-{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", os.fspath(path)) from None
