"""Integer and Boolean variables under constraints."""

from __future__ import annotations

import builtins
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._errors import Error, integer
from ._expressions import Array, Boolean, Expression, Term, Variable, all_of, lift, terms
from ._files import Scratch
from ._flatzinc import Writer, array, operands, summands
from ._problem import Problem

_MEANINGS: dict[str, Callable[..., Any]] = {
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "abs": abs,
    "==": lambda difference: difference == 0,
    "!=": lambda difference: difference != 0,
    "<=": lambda difference: difference <= 0,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "element": lambda index, *values: dict(enumerate(values))[index],
}


class Assignment:
    """A model's solution. Index it by a variable, an expression, lists of those, or a name."""

    __module__ = "alcuin"

    def __init__(self, owner: object, names: list[str], outputs: dict[str, Any]) -> None:
        self._owner, self._outputs = owner, outputs
        groups = (outputs[name] for name in names)
        self._values = [v for group in groups for v in (group if type(group) is list else [group])]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._outputs[key]
        if isinstance(key, Variable):
            if key._owner is not self._owner or key._number >= len(self._values):
                raise Error("this variable is not of the model that was solved")
            return self._values[key._number]
        if isinstance(key, Mapping):
            return {name: self[item] for name, item in key.items()}
        if isinstance(key, Iterable):
            return [self[item] for item in key]
        if not isinstance(key, Expression):
            raise Error(f"a solution is indexed by variables, not by {key!r}")
        if key._operator == "not":
            return not self[key._parts[0]]
        if key._operator in ("and", "or"):
            return (all if key._operator == "and" else any)(self[operands(key, key._operator)])
        found, constant = summands(key)
        if len(found) == 1 and found[0][1] is key:
            return _MEANINGS[key._operator](*self[key._parts])
        return constant + sum(factor * self[term] for factor, term in found)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Assignment) and self._outputs == other._outputs

    def __hash__(self) -> int:
        return hash(tuple(self._values))

    def __repr__(self) -> str:
        return f"Assignment({self._outputs})"


class Model(Problem[Assignment]):
    """Bounded integer and Boolean variables under constraints, perhaps with an objective.

    A solution gives a value to every variable. A variable's `name` is its key in the record.
    """

    __module__ = "alcuin"

    def __init__(self) -> None:
        super().__init__("model")
        self._writer = Writer(owner=object())
        self._variables = 0
        self._outputs: dict[str, str] = {}
        self._goal = "satisfy"

    def int(self, low: builtins.int, high: builtins.int, name: str | None = None) -> Variable:
        """A variable from `low` to `high`, both included."""
        variable: Variable = self._declare(None, (low, high), name)[0]
        return variable

    def ints(
        self, count: builtins.int, low: builtins.int, high: builtins.int, name: str | None = None
    ) -> Array:
        """A list of so many variables, each from `low` to `high`."""
        return self._declare(integer(count, "the number of variables"), (low, high), name)

    def bool(self, name: str | None = None) -> Boolean:
        """A variable that is true or false."""
        variable: Boolean = self._declare(None, None, name)[0]
        return variable

    def bools(self, count: builtins.int, name: str | None = None) -> Array:
        """A list of so many variables that are true or false."""
        return self._declare(integer(count, "the number of variables"), None, name)

    def add(self, *conditions: Any) -> None:
        """Requires these conditions, or lists of them. So does `model += condition`."""
        self._writer.require(all_of(conditions))

    def __iadd__(self, conditions: Any) -> Model:
        self.add(conditions)
        return self

    def all_different(self, *values: Any) -> None:
        """Requires that no two of these terms, or lists of them, are equal."""
        self._writer.post("fzn_all_different_int", self._list(values))

    def table(self, values: Iterable[Term], rows: Iterable[Iterable[builtins.int]]) -> None:
        """Requires that the terms take the values of one of the rows."""
        row_terms, flat = terms(values), []
        for number, row in enumerate(rows):
            entries = [integer(entry, "a table's entry") for entry in row]
            if len(entries) != len(row_terms):
                raise Error(f"row {number} has {len(entries)} entries for {len(row_terms)} terms")
            flat += entries
        self._writer.post("alcuin_table", self._list(row_terms), array(flat))

    def circuit(self, successors: Iterable[Term]) -> None:
        """Requires that going from each `i`, from 0, to `successors[i]` makes a single cycle."""
        self._writer.post("alcuin_circuit", self._list(successors), 0)

    def inverse(self, one: Iterable[Term], other: Iterable[Term]) -> None:
        """Requires that the lists are inverse permutations of 0, 1, 2 and so on."""
        self._writer.post("alcuin_inverse", self._list(one), 0, self._list(other), 0)

    def lex_less(
        self, one: Iterable[Term], other: Iterable[Term], *, or_equal: builtins.bool = False
    ) -> None:
        """Requires that one list comes before the other in dictionary order."""
        predicate = "fzn_lex_lesseq_int" if or_equal else "fzn_lex_less_int"
        self._writer.post(predicate, self._list(one), self._list(other))

    def cardinality(self, values: Iterable[Term], counts: Mapping[builtins.int, Term]) -> None:
        """Requires that each key of `counts` occurs so many times among the terms."""
        keys = array(integer(key, "a counted value") for key in counts)
        listed = self._list(values), keys, self._list(counts.values())
        self._writer.post("fzn_global_cardinality", *listed)

    def minimise(self, objective: Term) -> None:
        """Makes the solutions those in which a term is least."""
        self._goal = f"minimize {self._writer.name(lift(objective))}"

    def maximise(self, objective: Term) -> None:
        """Makes the solutions those in which a term is greatest."""
        self._goal = f"maximize {self._writer.name(lift(objective))}"

    minimize, maximize = minimise, maximise

    def _list(self, values: Iterable[Any]) -> str:
        return self._writer.names(terms(values))

    def _declare(
        self, count: builtins.int | None, bounds: tuple[Any, Any] | None, name: str | None
    ) -> Array:
        low, high = (integer(bound, "a variable's bound") for bound in bounds or (0, 1))
        if low > high:
            raise Error(f"no value is from {low} to {high}")
        if count is not None and count < 0:
            raise Error(f"there cannot be {count} variables")
        if name is None:
            name = f"_x{len(self._outputs)}"
        elif not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
            raise Error(f"a name is a letter, then letters, digits and _, so not {name!r}")
        elif name in self._outputs:
            raise Error(f"the name {name} is taken")
        first, self._variables = self._variables, self._variables + (1 if count is None else count)
        kind, domain, made = (
            ("int", f"{low}..{high}", Variable) if bounds else ("bool", "bool", Boolean)
        )
        owner, numbers = self._writer.owner, range(first, self._variables)
        variables = Array(made(owner, number, low, high) for number in numbers)
        names = [self._writer.name(variable) for variable in variables]
        self._writer.declarations += [f"var {domain}: {each};" for each in names]
        if count is None:
            output = f"var {kind}: {name} :: output_var = {names[0]};"
        else:
            shape = f"[1..{count}]"
            output = f"array {shape} of var {kind}: {name} :: output_array({shape})"
            output += f" = {array(names)};"
        self._outputs[name] = output
        return variables

    def _inputs(self, scratch: Scratch) -> dict[str, Any]:
        writer, goal = self._writer, f"solve {self._goal};\n"
        items = [*writer.declarations, *self._outputs.values(), *writer.constraints, goal]
        return {"file": scratch.keep("\n".join(items).encode(), ".fzn")}

    def _decoder(self) -> Callable[[Any], Assignment]:
        owner, names = self._writer.owner, list(self._outputs)
        return lambda outputs: Assignment(owner, names, outputs)

    def _encode(self, solution: Assignment) -> Any:
        return solution._outputs if isinstance(solution, Assignment) else solution
