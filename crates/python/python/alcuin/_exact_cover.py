"""Exact cover from Python's own values, written as DLX."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import compress, pairwise
from operator import itemgetter
from typing import Any

from ._errors import Error, integer
from ._files import Scratch
from ._problem import Problem

Times = int | tuple[int, int]

# A blank line is no option, and would shift the numbers. So an empty option holds this item.
_NOTHING = "_nothing"


def _name(names: dict[Hashable, str], value: Hashable) -> str:
    """Gives a value its word of DLX: itself if it is a plain name, or else its place."""
    if value not in names:
        is_plain = isinstance(value, str) and value.isidentifier() and value[0] != "_"
        names[value] = str(value) if is_plain else f"_{len(names)}"
    return names[value]


def _listed(values: Any) -> Any:
    if isinstance(values, set | frozenset):  # Its order varies by process, and shards must agree.
        return sorted(values, key=repr)
    return values.tolist() if hasattr(values, "tolist") else values


class ExactCover(Problem[list[int]]):
    """Choose options so that each primary item is in exactly one of them.

    An option is a collection of hashable items, or a dictionary from items to colours, with None
    for no colour. A solution is a list of options' numbers, from 0.

    - `secondary` items may be in one option at most, or in several that give them one colour.
    - `primary` lists the others, in order. Give it if there may be one that no option holds.
    - `multiplicities` maps a primary item to a number of times, or to `(least, most)`.
    - `costs` has an integer for each option. The solutions are then the cheapest covers, or with
      `at_most=` all that cost no more.
    """

    __module__ = "alcuin"

    def __init__(
        self,
        options: Iterable[Iterable[Hashable] | Mapping[Any, Hashable]],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, Times] | None = None,
        costs: Iterable[int] | None = None,
    ) -> None:
        super().__init__("exact-cover")
        if isinstance(options, Mapping | set | frozenset):
            raise Error("options are known by their numbers, so give a list of them")
        if hasattr(options, "tocsr"):
            raise Error("a sparse matrix goes to ExactCover.from_matrix")
        names, colours = dict[Hashable, str](), dict[Hashable, str]()
        name, known = partial(_name, names), names.__getitem__
        listed = None if primary is None else list(map(name, _listed(primary)))
        optional = dict.fromkeys(map(name, _listed(secondary)))
        declared, lines = len(names), list[str]()
        try:
            for option in _listed(options):
                if type(option) in (list, tuple):
                    try:  # A million options spend their time here.
                        line = " ".join(map(known, option))
                    except KeyError:
                        line = " ".join(map(name, option))
                elif isinstance(option, Mapping):
                    line = " ".join(
                        name(item) if colour is None else f"{name(item)}:{_name(colours, colour)}"
                        for item, colour in option.items()
                    )
                else:
                    line = " ".join(map(name, _listed(option)))
                lines.append(line or _NOTHING)
        except TypeError as cause:
            raise Error(f"option {len(lines)} is no collection of items: {cause}") from None
        if listed is not None and len(names) > declared:
            raise Error(f"the item {list(names)[declared]!r} is neither primary nor secondary")
        bounds = {}
        for item, times in (multiplicities or {}).items():
            if item not in names or names[item] in optional:
                raise Error(f"{item!r} has a multiplicity, but is no primary item")
            bounds[names[item]] = _bounds(times)
        if listed is None:
            listed = [word for word in names.values() if word not in optional]
        if not listed:
            raise Error("there is no primary item")
        if _NOTHING in lines:
            optional[_NOTHING] = None
        if costs is not None:
            prices = [integer(cost, "a cost") for cost in costs]
            if len(prices) != len(lines):
                raise Error(f"there are {len(prices)} costs for {len(lines)} options")
            lines = [f"{line} |{price}" for line, price in zip(lines, prices, strict=True)]
        items = [bounds.get(word, "") + word for word in listed]
        if optional:
            items += ["|", *optional]
        self._dlx = "\n".join([" ".join(items), *lines, ""]).encode()

    @classmethod
    def from_matrix(
        cls,
        rows: Any,
        *,
        secondary: Iterable[int] = (),
        multiplicities: Mapping[int, Times] | None = None,
        costs: Iterable[int] | None = None,
    ) -> ExactCover:
        """From rows of 0 and 1, as lists, NumPy or SciPy. The items are the columns' numbers."""
        width, options = _sparse(rows) if hasattr(rows, "tocsr") else _dense(rows)
        optional = sorted({integer(column, "a column") for column in secondary})
        if optional and not 0 <= optional[0] <= optional[-1] < width:
            raise Error(f"the secondary columns must be from 0 to {width - 1}")
        primary = sorted(set(range(width)).difference(optional))
        return cls(
            options, primary=primary, secondary=optional, multiplicities=multiplicities, costs=costs
        )

    def _inputs(self, scratch: Scratch) -> dict[str, Any]:
        return {"file": scratch.keep(self._dlx, ".dlx")}

    def _decoder(self) -> Callable[[Any], list[int]]:
        return itemgetter("options")

    def _encode(self, solution: list[int]) -> Any:
        return {"options": solution}


def _bounds(times: Times) -> str:
    ends = times if isinstance(times, tuple | list) else (times, times)
    numbers = [integer(end, "a multiplicity") for end in ends]
    if len(numbers) != 2 or not 0 <= numbers[0] <= numbers[1]:
        raise Error(f"a multiplicity is a number from 0, or (least, most), not {times!r}")
    return f"{numbers[0]}:{numbers[1]}|"


def _dense(matrix: Any) -> tuple[int, list[list[int]]]:
    rows: list[Sequence[Any]] = [_listed(row) for row in _listed(matrix)]
    for number, row in enumerate(rows):
        if not isinstance(row, Sequence) or row.count(0) + row.count(1) != len(row):
            raise Error(f"row {number} is not a row of 0 and 1")
        if len(row) != len(rows[0]):
            raise Error(f"row {number} has {len(row)} entries, and row 0 has {len(rows[0])}")
    columns = range(len(rows[0]) if rows else 0)
    return len(columns), [list(compress(columns, row)) for row in rows]


def _sparse(matrix: Any) -> tuple[int, list[list[int]]]:
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if (matrix.data != 1).any():
        raise Error("the matrix has an entry that is neither 0 nor 1")
    columns = matrix.indices.tolist()
    return matrix.shape[1], [columns[start:end] for start, end in pairwise(matrix.indptr.tolist())]
