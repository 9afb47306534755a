"""Checking JSON that comes from outside against a TypedDict."""

import functools
from collections.abc import Hashable
from typing import Any, TypeVar, cast

from tilefall.errors import InputError

T = TypeVar("T")


@functools.cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # a tenth of a second, so only when there is JSON to read

    return TypeAdapter(kind)


def validated(kind: type[T], data: object) -> T:
    """`data`, if it has that form with nothing converted. Unknown keys are dropped."""
    try:
        return _adapter(cast(Hashable, kind)).validate_python(data, strict=True)
    except ValueError as error:
        fault = error.errors()[0]  # type: ignore[attr-defined]
        if fault["type"] == "missing":
            raise InputError(f"the JSON needs {fault['loc'][-1]!r}") from None
        place = ".".join(map(str, fault["loc"])) or "the JSON"
        raise InputError(f"{place}: {fault['msg'].lower()}") from None
