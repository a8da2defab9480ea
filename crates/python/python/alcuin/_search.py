"""A search's settings, and what it shows of its progress."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from ._errors import Error, integer
from ._files import RecordFile

_WORDS = ("strategy", "up_to")
_NUMBERS = ("seed", "threads", "limit")
_AMOUNTS = ("time_limit", "memory_limit", "checkpoint_every")
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_REPORTS = 0.25


class Progress(NamedTuple):
    """How far a search has come. The fraction is a rough guide."""

    fraction: float
    steps: int
    solutions: int
    seconds_left: float | None


def word(value: Any) -> str:
    """A value as the command line spells it: `[[1, 2], [3, 0]]` is `1,2/3,0`."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if isinstance(value, range):
        raise Error("only bench takes a range; loop over it, or give a list")
    if isinstance(value, list | tuple):
        has_rows = any(isinstance(item, list | tuple) for item in value)
        return ("/" if has_rows else ",").join(map(word, value))
    return str(value)


def pairs(named: Iterable[tuple[str, Any]]) -> list[tuple[str, str]]:
    return [(name.replace("_", "-"), word(value)) for name, value in named if value is not None]


def _natural(value: Any, name: str, bits: int) -> int:
    number = integer(value, name)
    if not 0 <= number < 1 << bits:
        raise Error(f"{name} cannot be {number}")
    return number


class Settings:
    """Keywords, parted into the command line's flags and its `name=value` words."""

    def __init__(self, keywords: dict[str, Any]) -> None:
        given = {name: value for name, value in keywords.items() if value is not None}
        self.flags: dict[str, Any] = dict.fromkeys(
            [*_WORDS, *_NUMBERS, *_AMOUNTS, "shard", "proof"]
        )
        for name in given.keys() & {*_WORDS, *_AMOUNTS}:
            self.flags[name] = word(given.pop(name))
        for name in given.keys() & _NUMBERS:
            self.flags[name] = _natural(given.pop(name), name, 64)
        if "shard" in given:
            shard = given.pop("shard")
            if isinstance(shard, str):
                shard = [int(part) if part.isdecimal() else part for part in shard.split("/")]
            if not isinstance(shard, tuple | list) or len(shard) != 2:
                raise Error("shard is a share from 0 and the number of shares, such as (0, 16)")
            self.flags["shard"] = tuple(_natural(number, "shard", 32) for number in shard)
        force, out = given.pop("force", False), given.pop("out", None)
        if "proof" in given:
            proof = self.flags["proof"] = Path(given.pop("proof"))
            if proof.exists() and not force:
                raise Error(f"{proof} exists; force=True overwrites it")
            if out is not None and proof.resolve() == Path(out).resolve():
                raise Error(f"two outputs go to {proof}")
        if self.flags["checkpoint_every"] and out is None:
            raise Error("checkpoint_every needs out=")
        self.meter = Meter(given.pop("progress", True))
        self.words = pairs(given.items())
        self.out = None if out is None else RecordFile(out, force)
        self.flags.update(out=self.out and self.out.path, options=[])

    def with_options(self) -> dict[str, Any]:
        """The flags of a run that goes on from a record, where words can only be options."""
        return {**self.flags, "options": self.words}


class Meter:
    """Reports to the user's function, or else to a notebook's progress bar."""

    def __init__(self, report: bool | Callable[[Progress], object]) -> None:
        self._report = report
        self._bar: Any = None
        self._due = time.monotonic() + (0 if callable(report) else _QUIET_SECONDS)

    def tick(self, read: Callable[[], tuple[float, int, int, float | None]]) -> None:
        if self._report and time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            (self._report if callable(self._report) else self._draw)(Progress(*read()))

    def clear(self) -> None:
        if self._bar:
            self._bar.update({"text/html": "", "text/plain": ""}, raw=True)
            self._bar = None

    def _draw(self, progress: Progress) -> None:
        ipython = sys.modules.get("IPython")
        if ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
            return
        text = f"{progress.steps:,} steps, {progress.solutions:,} solutions"
        if progress.seconds_left is not None:
            text += f", about {progress.seconds_left:,.0f} s left"
        html = f'<progress value="{progress.fraction:.4f}"></progress> {text}'
        bar = {"text/html": html, "text/plain": text}
        if self._bar:
            self._bar.update(bar, raw=True)
        else:
            self._bar = ipython.display.display(bar, raw=True, display_id=True)
