#!/usr/bin/env python3
"""Checks a certificate of the number of exact covers, with no search.

    check_certificate.py PROBLEM.dlx CERTIFICATE

It prints the count, or else what is wrong, and then its exit code is 1. It needs Python 3.11 and nothing else.
It reads only plain DLX, as `alcuin export exact-cover file=FILE --as dlx` writes any file.

A subproblem is a set of live options, and a need and a room for each of some primary items. Its count is the
number of sets of those options that do not clash, and that hold each of those items at least `need` and at
most `room` times. The certificate has one step a line. A step gives the count of the subproblem in hand, from
those of its children, whose steps follow it in order. Items and options go by their places in the file, from 0.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple


class Wrong(Exception):
    """Why the certificate is not accepted."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Wrong(otherwise)


class Subproblem(NamedTuple):
    live: frozenset[int]
    bounds: dict[int, tuple[int, int]]  # by primary item: its need and its room


class Checker:
    def __init__(self, dlx: str, steps: Iterator[str]) -> None:
        head, *rows = [row for row in map(str.split, dlx.splitlines()) if row and not row[0].startswith(("|", "//"))]
        primary = head[: head.index("|")] if "|" in head else head
        names = [word.split("|")[-1] for word in head if word != "|"]
        number = {name: item for item, name in enumerate(names)}
        require(len(number) == len(names), "an item is declared twice")
        bounds = {}
        for item, word in enumerate(primary):
            times = word.split("|")[0].split(":") if "|" in word else ["1"]
            bounds[item] = (int(times[0]), int(times[-1]))

        self.options: list[dict[int, str]] = []  # the colour that each gives its items, or ""
        self.holders: list[set[int]] = [set() for _ in names]
        for option, row in enumerate(rows):
            words = [word.partition(":") for word in row]
            require(all(name in number for name, _, _ in words), f"option {option} has a cost or an unknown item")
            self.options.append({number[name]: colour for name, _, colour in words})
            require(len(self.options[option]) == len(row), f"option {option} has an item twice")
            for item in self.options[option]:
                self.holders[item].add(option)
        self.whole = Subproblem(frozenset(option for item in bounds for option in self.holders[item]), bounds)
        self.steps = steps
        self.defined: list[tuple[Subproblem, int] | None] = []

    def take(self, left: Subproblem, option: int) -> Subproblem:
        """What is left once an option is chosen."""
        live, bounds = left.live - {option}, dict(left.bounds)
        for item, colour in self.options[option].items():
            if item in bounds:
                need, room = bounds[item]
                bounds[item] = (max(need - 1, 0), room - 1)
                if room == 1:
                    live -= self.holders[item]
            else:
                live -= {other for other in self.holders[item] if not colour or self.options[other][item] != colour}
        return Subproblem(live, bounds)

    def split(self, left: Subproblem, option: int) -> tuple[Subproblem, Subproblem]:
        """The part that shared items link to an option, and the rest."""
        part, items, reached = {option}, set[int](), [option]
        while reached:
            for item in self.options[reached.pop()].keys() - items:
                items.add(item)
                new = (self.holders[item] & left.live) - part
                part |= new
                reached += new
        return (
            Subproblem(frozenset(part), {item: its for item, its in left.bounds.items() if item in items}),
            Subproblem(left.live - part, {item: its for item, its in left.bounds.items() if item not in items}),
        )

    def shape(self, left: Subproblem, order: list[int]) -> list[object]:
        """A subproblem with its options numbered in this order, and no names for its items and colours."""
        held: dict[int, dict[str, list[int]]] = {item: {} for item, (need, _) in left.bounds.items() if need}
        for place, option in enumerate(order):
            for item, colour in self.options[option].items():
                held.setdefault(item, {}).setdefault(colour, []).append(place)
        shapes = [(left.bounds.get(item, (-1, -1)), its.pop("", []), sorted(its.values())) for item, its in held.items()]
        return [*sorted(shapes)]

    def count(self, left: Subproblem) -> int:
        step = next(self.steps, "")
        require(re.fullmatch(r"[.d]|[xiop] \d+|r( \d+)+", step, re.ASCII), "a step is missing, or there is no such step")
        rule, numbers = step[0], [int(word) for word in step.split()[1:]]

        if rule == ".":  # Nothing is left, so the empty set is the one cover.
            require(not left.live and not any(need for need, _ in left.bounds.values()), "options or needs are left")
            return 1

        if rule in "xi":
            need, room = left.bounds.get(numbers[0], (0, 0))
            require(need > 0, "the item needs no option")
            holders = sorted(self.holders[numbers[0]] & left.live)
            if rule == "x":  # The item is short of options.
                require(len(holders) < need, "the item has as many options as it needs")
                return 0
            # Every cover has exactly `need` of the item's options, and is met once for each.
            require(need == room, "the item is not wanted an exact number of times")
            return sum([self.count(self.take(left, option)) for option in holders]) // need

        if rule in "op":
            require(numbers[0] in left.live, "the option is not live")
            if rule == "o":  # A cover has the option, or it has not.
                without = Subproblem(left.live - {numbers[0]}, left.bounds)
                return self.count(self.take(left, numbers[0])) + self.count(without)
            part, rest = self.split(left, numbers[0])  # Parts that share no item are covered independently.
            return self.count(part) * self.count(rest)

        if rule == "d":  # This subproblem gets the next number, and its steps follow.
            place = len(self.defined)
            self.defined.append(None)
            count = self.count(left)
            self.defined[place] = (left, count)
            return count

        # It is an earlier subproblem, once the live options of that, ascending, are replaced by these.
        known = self.defined[numbers[0]] if numbers[0] < len(self.defined) else None
        if known is None:
            raise Wrong("that subproblem has not been counted")
        (earlier, count), images = known, numbers[1:] or sorted(known[0].live)
        require(sorted(images) == sorted(left.live), "these are not the live options")
        is_alike = len(images) == len(earlier.live) and self.shape(left, images) == self.shape(earlier, sorted(earlier.live))
        require(is_alike, "that subproblem is not like this one")
        return count


def main(problem: str, certificate: str) -> int:
    sys.setrecursionlimit(10_000_000)
    sys.set_int_max_str_digits(0)
    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        with open(certificate, encoding="ascii") as file:
            for text in file:
                line += 1
                yield text.rstrip()

    try:
        with open(problem, encoding="utf-8") as file:
            checker = Checker(file.read(), lines())
        require(next(checker.steps, "") == "alcuin certificate 1", "it is no certificate of version 1")
        claim = next(checker.steps, "")
        count = checker.count(checker.whole)
        require(next(checker.steps, None) is None, "it goes on after its last step")
        require(claim == f"count {count}", f"its steps give {count}, but it states: {claim}")
    except (Wrong, OSError, ValueError) as cause:
        print(f"{certificate}, line {line}: {cause}" if line else f"cannot check: {cause}", file=sys.stderr)
        return 1
    print(count)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
