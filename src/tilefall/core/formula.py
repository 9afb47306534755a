"""Formulas in one whole number, such as "5*n^2". They are parsed, and never executed as Python."""

import ast
import functools
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tilefall.errors import InputError

MAX_LENGTH = 200
MAX_VALUE = 4 * 10**12  # so that the sum over a game of 1024 tiles is exact even as a float
_MAX_BITS = 256  # of a power on the way to that value

_Function = Callable[[int], int]


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError("has a negative exponent")
    if (abs(base).bit_length() - 1) * exponent > _MAX_BITS:
        raise OverflowError
    return base**exponent


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def _function(node: ast.expr, variable: str) -> _Function:
    """A function that computes `node`. Raises SyntaxError for all that a formula may not hold.

    Most nodes come down to an operator to `apply`, and the `parts` that give its operands.
    """

    def each(*nodes: ast.expr) -> list[_Function]:
        return [_function(part, variable) for part in nodes]

    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            return lambda _: number
        case ast.Name(name) if name == variable:
            return lambda value: value
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            apply = _OPERATORS[type(sign)]
            parts = each(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            apply = _OPERATORS[type(sign)]
            parts = each(left, right)
        case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as arguments, []):
            apply = min if name == "min" else max
            parts = each(*arguments)
        case ast.Compare(left, signs, rights) if all(type(sign) in _OPERATORS for sign in signs):
            tests = [_OPERATORS[type(sign)] for sign in signs]  # "a < b < c" has two
            parts = each(left, *rights)

            def apply(*values: int) -> int:
                return int(all(map(operator.call, tests, values, values[1:])))
        case ast.IfExp(test, body, otherwise):
            condition, yes, no = each(test, body, otherwise)
            return lambda value: yes(value) if condition(value) else no(value)
        case _:
            raise SyntaxError
    return lambda value: apply(*[part(value) for part in parts])


@functools.lru_cache(maxsize=128)
def _parsed(text: str, variable: str) -> _Function:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a formula is too long: the limit is {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.replace("^", "**"), mode="eval")
        if "#" in text:  # Python would drop the rest as a comment
            raise SyntaxError
        return _function(tree.body, variable)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(
            f"cannot read the formula {text!r}; it may hold {variable}, whole numbers, "
            f"+ - * // ^, min, max, comparisons and 'a if test else b', as in 5*{variable}^2"
        ) from None


@dataclass(frozen=True)
class Formula:
    """Call it with the value of its `variable`."""

    text: str = field(compare=False)
    variable: str
    _spelling: str = field(init=False, repr=False)  # what equal formulas share

    def __post_init__(self) -> None:
        object.__setattr__(self, "_spelling", self.text.replace(" ", "").replace("**", "^"))

    def __call__(self, value: int) -> int:
        """Raises InputError if the formula is malformed, or has no result within the limit."""
        try:
            result = _parsed(self.text, self.variable)(value)
            if abs(result) > MAX_VALUE:
                raise OverflowError
            return result
        except ZeroDivisionError:
            fault = "divides by zero"
        except OverflowError:
            fault = f"is too large (the limit is {MAX_VALUE:,})"
        except ArithmeticError as error:
            fault = str(error)
        raise InputError(f"the formula {self.text!r} {fault} when {self.variable} is {value}")
