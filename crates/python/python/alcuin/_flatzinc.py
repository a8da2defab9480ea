"""Writes expressions as FlatZinc, in which Alcuin reads a Boolean as an integer from 0 to 1.

Each variable made here is a function of the user's, and is not output. So it changes no count.
"""

from collections import defaultdict
from collections.abc import Iterable

from ._errors import Error
from ._expressions import Expression, Variable

_RELATIONS = {"==": "int_lin_eq", "!=": "int_lin_ne", "<=": "int_lin_le"}
_FUNCTIONS = {"*": "int_times", "//": "int_div", "%": "int_mod", "abs": "int_abs"}
_EXTREMES = {"min": "array_int_minimum", "max": "array_int_maximum"}


def array(items: Iterable[object]) -> str:
    return f"[{','.join(map(str, items))}]"


def summands(expression: Expression) -> tuple[list[tuple[int, Expression]], int]:
    """Terms and a constant. Python's `sum` makes a tree as deep as it is long, so this loops."""
    found, constant, stack = [], 0, [(1, expression)]
    while stack:
        factor, node = stack.pop()
        if node._operator == "constant":
            constant += factor * node._low
        elif node._operator == "+":
            stack += [(factor, part) for part in reversed(node._parts)]
        elif node._operator == "not":
            constant += factor
            stack.append((-factor, node._parts[0]))
        elif node._operator == "*" and node._parts[1]._operator == "constant":
            stack.append((factor * node._parts[1]._low, node._parts[0]))
        elif node._operator == "*" and node._parts[0]._operator == "constant":
            stack.append((factor * node._parts[0]._low, node._parts[1]))
        elif factor:
            found.append((factor, node))
    return found, constant


def operands(condition: Expression, operator: str) -> list[Expression]:
    """The operands of a chain such as `a | b | c`."""
    found, stack = [], [condition]
    while stack:
        node = stack.pop()
        if node._operator == operator:
            stack += reversed(node._parts)
        else:
            found.append(node)
    return found


class Writer:
    def __init__(self, owner: object) -> None:
        self.owner = owner
        self.declarations: list[str] = []
        self.constraints: list[str] = []
        # Each expression is kept, so that no other takes its id.
        self._names: dict[int, tuple[Expression, str]] = {}

    def post(self, predicate: str, *arguments: object) -> None:
        self.constraints.append(f"constraint {predicate}({','.join(map(str, arguments))});")

    def require(self, condition: Expression) -> None:
        for part in operands(condition, "and"):
            if part._operator in _RELATIONS:
                self.post(_RELATIONS[part._operator], *self._linear(part._parts[0]))
            else:
                self.post("bool_clause", *self._clause(part))

    def names(self, expressions: Iterable[Expression]) -> str:
        return array(map(self.name, expressions))

    def name(self, expression: Expression) -> str:
        """A variable or a constant that equals the expression."""
        if isinstance(expression, Variable):
            if expression._owner is not self.owner:
                raise Error("a variable of another model cannot be used in this one")
            return f"_v{expression._number}"
        if id(expression) not in self._names:
            self._names[id(expression)] = expression, self._define(expression)
        return self._names[id(expression)][1]

    def _define(self, expression: Expression) -> str:
        operator, parts = expression._operator, expression._parts
        found, constant = summands(expression)
        if not found:
            return str(constant)
        is_sum = len(found) > 1 or found[0][1] is not expression
        if is_sum and len(found) == 1 and (found[0][0], constant) == (1, 0):
            return self.name(found[0][1])
        name = f"_t{len(self.declarations)}"
        self.declarations.append(f"var {expression._low}..{expression._high}: {name};")
        if is_sum:
            self.post("int_lin_eq", *self._linear(expression, less=name))
        elif operator in _RELATIONS:
            self.post(f"{_RELATIONS[operator]}_reif", *self._linear(parts[0]), name)
        elif operator in _FUNCTIONS:
            self.post(_FUNCTIONS[operator], *map(self.name, parts), name)
        elif operator in _EXTREMES:
            self.post(_EXTREMES[operator], name, self.names(parts))
        elif operator == "element":
            self.post("array_var_int_element", self.name(parts[0] + 1), self.names(parts[1:]), name)
        else:
            self.post(f"array_bool_{operator}", self.names(operands(expression, operator)), name)
        return name

    def _linear(self, expression: Expression, less: str | None = None) -> tuple[str, str, int]:
        found, constant = summands(expression)
        factors: dict[str, int] = defaultdict(int, {less: -1} if less else {})
        for factor, term in found:
            factors[self.name(term)] += factor
        return array(factors.values()), array(factors), -constant

    def _clause(self, condition: Expression) -> tuple[str, str]:
        literals = operands(condition, "or")
        positive = [literal for literal in literals if literal._operator != "not"]
        negative = [literal._parts[0] for literal in literals if literal._operator == "not"]
        return self.names(positive), self.names(negative)
