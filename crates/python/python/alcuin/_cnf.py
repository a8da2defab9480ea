"""Formulas from lists of literals, written as DIMACS."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

from ._errors import Error, integer
from ._files import Scratch
from ._problem import Problem


class Cnf(Problem[list[int]]):
    """A formula in conjunctive normal form. A solution is a list of a literal for each variable.

    - A literal is a variable's number, from 1, or its negative.
    - `show` names the variables by which `count`, `enumerate` and `sample` tell models apart.
    - Each of `xors` is true when an odd number of its literals are.
    - `variables` is their number, if some come after the last that is mentioned.
    """

    __module__ = "alcuin"

    def __init__(
        self,
        clauses: Iterable[Iterable[int]],
        *,
        show: Iterable[int] | None = None,
        xors: Iterable[Iterable[int]] = (),
        variables: int | None = None,
    ) -> None:
        super().__init__("cnf")
        last = 0

        def line(start: str, literals: Iterable[int], what: str) -> str:
            nonlocal last
            if not isinstance(literals, Iterable):
                raise Error(f"{what} is no list of literals")
            numbers = [integer(literal, "a literal") for literal in literals]
            if 0 in numbers:
                raise Error(f"{what} holds 0, but variables are numbered from 1")
            last = max(last, max(map(abs, numbers), default=0))
            return start + " ".join(map(str, [*numbers, 0]))

        lines = [line("", clause, f"clause {place}") for place, clause in enumerate(clauses)]
        lines += [line("x", xor, f"xor {place}") for place, xor in enumerate(xors)]
        shown = [] if show is None else [line("c p show ", show, "show")]
        variables = last if variables is None else integer(variables, "variables")
        if variables < last:
            raise Error(f"there are {variables} variables, so there is no variable {last}")
        self._dimacs = "\n".join([f"p cnf {variables} {len(lines)}", *shown, *lines, ""]).encode()

    def _inputs(self, scratch: Scratch) -> dict[str, Any]:
        return {"file": scratch.keep(self._dimacs, ".cnf")}

    def _decoder(self) -> Callable[[Any], list[int]]:
        return itemgetter("literals")

    def _encode(self, solution: list[int]) -> Any:
        return {"literals": solution}
