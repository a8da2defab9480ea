"""The verbs, for a problem by its name. `Problem` describes their keywords."""

from collections.abc import Iterable
from typing import Any

from . import _native
from ._answer import Answer, Solutions
from ._files import File
from ._problem import Problem


def problems() -> dict[str, str]:
    """Each problem's name, and a line about it."""
    return dict(_native.problems())


def explain(problem: str, /) -> str:
    """A problem's rules, parameters, limits and strategies."""
    return _native.explain(problem.replace("_", "-"))


def solve(problem: str, /, **keywords: Any) -> Answer[Any]:
    """Finds one solution; the best, where there is an objective."""
    return Problem[Any](problem).solve(**keywords)


def count(problem: str, /, **keywords: Any) -> Answer[Any]:
    """Counts the solutions; with an objective, the optimal ones."""
    return Problem[Any](problem).count(**keywords)


def enumerate(problem: str, /, **keywords: Any) -> Solutions[Any]:
    """Lists those solutions lazily, or the first `limit` of them."""
    return Problem[Any](problem).enumerate(**keywords)


def sample(problem: str, /, **keywords: Any) -> Solutions[Any]:
    """Draws `limit` solutions, or else one, independently and uniformly by `seed`."""
    return Problem[Any](problem).sample(**keywords)


def explore(problem: str, /, **keywords: Any) -> Answer[Any]:
    """Counts the states that can be reached from the start, at each distance."""
    return Problem[Any](problem).explore(**keywords)


def estimate(problem: str, /, **keywords: Any) -> Answer[Any]:
    """Estimates a count's steps, seconds and solutions, as `facts`, without running it."""
    return Problem[Any](problem).estimate(**keywords)


def check(problem: str, solutions: File | Iterable[Any], /, **keywords: Any) -> Answer[Any]:
    """Checks your own solutions, or a file of them. `facts["broken"]` says what is wrong."""
    return Problem[Any](problem).check(solutions, **keywords)


def export(problem: str, format: str, /, **keywords: Any) -> str:
    """Writes an instance in a format for other solvers, such as "cnf" or "dlx"."""
    return Problem[Any](problem).export(format, **keywords)
