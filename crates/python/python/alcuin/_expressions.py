"""Expressions over a model's variables. They are trees, and making one constrains nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, SupportsIndex, overload

from ._errors import Error, integer


class Expression:
    """An integer that depends on variables: `+ - * // % ** abs`, and the six comparisons.

    `//` and `%` round down, as Python's do, and need a divisor that is always positive.
    """

    __module__ = "alcuin"

    def __init__(self, operator: str, parts: tuple[Expression, ...], low: int, high: int) -> None:
        self._operator, self._parts, self._low, self._high = operator, parts, low, high

    def __add__(self, other: Term) -> Expression:
        term = lift(other)
        return Expression("+", (self, term), self._low + term._low, self._high + term._high)

    def __sub__(self, other: Term) -> Expression:
        return self + -lift(other)

    def __rsub__(self, other: Term) -> Expression:
        return -self + other

    def __neg__(self) -> Expression:
        return self * -1

    def __pos__(self) -> Expression:
        return self

    def __mul__(self, other: Term) -> Expression:
        term = lift(other)
        corners = [a * b for a in (self._low, self._high) for b in (term._low, term._high)]
        return Expression("*", (self, term), min(corners), max(corners))

    def __radd__(self, other: Term) -> Expression:
        return self + other

    def __rmul__(self, other: Term) -> Expression:
        return self * other

    def __floordiv__(self, other: Term) -> Expression:
        shifted, divisor, shift = self._shifted(other)
        low, high = shifted._low // divisor._high, shifted._high // divisor._low
        return Expression("//", (shifted, divisor), low, high) - shift

    def __mod__(self, other: Term) -> Expression:
        shifted, divisor, _ = self._shifted(other)
        return Expression("%", (shifted, divisor), 0, divisor._high - 1)

    def __rfloordiv__(self, other: Term) -> Expression:
        return lift(other) // self

    def __rmod__(self, other: Term) -> Expression:
        return lift(other) % self

    def _shifted(self, other: Term) -> tuple[Expression, Expression, int]:
        """FlatZinc rounds towards 0, so a multiple of the divisor makes the dividend natural."""
        divisor = lift(other)
        if divisor._low < 1:
            raise Error(f"a divisor must always be positive, and this may be {divisor._low}")
        shift = max(0, -(self._low // divisor._low))
        return self + divisor * shift, divisor, shift

    def __pow__(self, exponent: int) -> Expression:
        if integer(exponent, "an exponent") < 0:
            raise Error(f"an exponent must not be negative, and this is {exponent}")
        power = lift(1)
        for _ in range(exponent):
            power *= self
        return power

    def __abs__(self) -> Expression:
        low, high = max(0, self._low, -self._high), max(-self._low, self._high)
        return Expression("abs", (self,), low, high)

    def __eq__(self, other: Term) -> Condition:  # type: ignore[override]
        return Condition("==", (self - other,))

    def __ne__(self, other: Term) -> Condition:  # type: ignore[override]
        return Condition("!=", (self - other,))

    def __le__(self, other: Term) -> Condition:
        return Condition("<=", (self - other,))

    def __lt__(self, other: Term) -> Condition:
        return Condition("<=", (self - other + 1,))

    def __ge__(self, other: Term) -> Condition:
        return Condition("<=", (-self + other,))

    def __gt__(self, other: Term) -> Condition:
        return Condition("<=", (-self + other + 1,))

    def __hash__(self) -> int:
        return id(self)

    def __bool__(self) -> NoReturn:
        raise Error(
            "a constraint has no truth value until the model is solved. Give it to model.add; "
            "write & | ~ for and, or, not; (a < b) & (b < c) for a < b < c; and alcuin.any_of, "
            "all_of, minimum and maximum for any, all, min and max"
        )

    def __index__(self) -> NoReturn:
        raise Error("a variable has no value yet; to index a list, use alcuin.element(list, index)")

    def __repr__(self) -> str:
        return f"<{type(self).__name__.lower()} from {self._low} to {self._high}>"


Term = Expression | SupportsIndex


class Condition(Expression):
    """True or false, and in a sum 1 or 0. Join them with `& | ^ ~` and `implies`."""

    __module__ = "alcuin"

    def __init__(self, operator: str, parts: tuple[Expression, ...]) -> None:
        super().__init__(operator, parts, 0, 1)

    def __invert__(self) -> Condition:
        return Condition("not", (self,))

    def __and__(self, other: Condition | bool) -> Condition:
        return all_of([self, other])

    def __or__(self, other: Condition | bool) -> Condition:
        return any_of([self, other])

    def __xor__(self, other: Condition | bool) -> Condition:
        return self != condition(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def implies(self, other: Condition | bool) -> Condition:
        """If this holds, so does the other."""
        return ~self | other


class Variable(Expression):
    """A model's integer variable."""

    def __init__(self, owner: object, number: int, low: int, high: int) -> None:
        Expression.__init__(self, "variable", (), low, high)
        self._owner, self._number = owner, number


class Boolean(Variable, Condition):
    """A model's Boolean variable."""


class Array(list[Any]):
    """A list of variables, which an expression can index too."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> Array: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, Expression):
            return element(self, index)
        if isinstance(index, slice):
            return Array(super().__getitem__(index))
        return super().__getitem__(index)


def lift(term: Term) -> Expression:
    if isinstance(term, Expression):
        return term
    value = integer(term, "a term of a model")
    return Expression("constant", (), value, value)


def condition(value: Any) -> Condition:
    if isinstance(value, Condition):
        return value
    if type(value).__name__ in ("bool", "bool_"):  # NumPy's too.
        return Condition("and" if value else "or", ())
    raise Error(f"{value!r} is no condition; compare it with something")


def flatten(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, Iterable) and not isinstance(value, str):
            yield from flatten(value)
        else:
            yield value


def terms(values: Iterable[Any]) -> tuple[Expression, ...]:
    return tuple(map(lift, flatten(values)))


def all_of(*conditions: Any) -> Condition:
    """Every one of these conditions, or lists of them, holds."""
    return Condition("and", tuple(map(condition, flatten(conditions))))


def any_of(*conditions: Any) -> Condition:
    """At least one of these conditions, or lists of them, holds."""
    return Condition("or", tuple(map(condition, flatten(conditions))))


def minimum(*values: Any) -> Expression:
    """The least of these terms, or lists of them."""
    parts = _some(values)
    return Expression("min", parts, min(p._low for p in parts), min(p._high for p in parts))


def maximum(*values: Any) -> Expression:
    """The greatest of these terms, or lists of them."""
    parts = _some(values)
    return Expression("max", parts, max(p._low for p in parts), max(p._high for p in parts))


def element(values: Iterable[Term], index: Term) -> Expression:
    """`values[index]`, from 0. A model that uses it anywhere keeps the index within the list."""
    parts = _some(map(lift, values))
    low, high = min(p._low for p in parts), max(p._high for p in parts)
    return Expression("element", (lift(index), *parts), low, high)


def _some(values: Iterable[Any]) -> tuple[Expression, ...]:
    if not (parts := terms(values)):
        raise Error("there must be at least one term to choose from")
    return parts
