"""Answers, and the iterator that waits for one."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from ._errors import Error, warn
from ._files import File, RecordFile, Scratch
from ._native import Instance, Record, Search
from ._search import Settings

S = TypeVar("S")

_MOST_PANELS = 400


def typed(fact: Any) -> Any:
    """A record holds its numbers as text, since readers of JSON round them."""
    if isinstance(fact, list):
        return [typed(item) for item in fact]
    if isinstance(fact, dict):
        return {key: typed(item) for key, item in fact.items()}
    if isinstance(fact, str) and re.fullmatch(r"0|-?[1-9][0-9]*", fact):
        return int(Decimal(fact))  # `int` alone refuses more than 4,300 digits.
    if isinstance(fact, str) and re.fullmatch(r"-?[0-9]+(\.[0-9]+|(\.[0-9]+)?e[-+]?[0-9]+)", fact):
        return float(fact)
    return fact


@dataclass
class Subject(Generic[S]):
    """What a record is about, and how its solutions are read."""

    instance: Callable[[], Instance]
    scratch: Scratch
    decode: Callable[[Any], S]

    def save(self, record: Record, file: RecordFile) -> None:
        if self.scratch.folder:
            inputs = json.loads(record.json())["run"].get("files", {})
            self.scratch.copy_beside([Path(path) for path in inputs.values()], file.path)
        file.save(record)


class Answer(Generic[S]):
    """An answer, and what it rests on. It is the command line's record."""

    __module__ = "alcuin"

    def __init__(self, record: Record, subject: Subject[S]) -> None:
        self._record, self._subject = record, subject

    @cached_property
    def record(self) -> dict[str, Any]:
        """Every field, as it is in the JSON."""
        return dict(json.loads(self._record.json()))

    @property
    def status(self) -> str:
        """`solved`, `impossible` or `incomplete`."""
        return str(self.record["status"])

    @property
    def reason(self) -> str | None:
        """Why it is incomplete, if it is."""
        return self.record.get("reason")

    @property
    def count(self) -> int | None:
        """The number of solutions, if that was asked. If it is incomplete, a lower bound."""
        count: int | None = typed(self.record.get("count"))
        return count

    @property
    def value(self) -> int | str | None:
        """The solutions' value, which is optimal only if `evidence` says so. A game's is a word."""
        value: int | str | None = typed(self.record.get("value"))
        return value

    @property
    def bounds(self) -> dict[str, int]:
        """While the optimum is unproven, its `lower` and `upper` bounds, where they are known."""
        return dict(typed(self.record.get("bounds", {})))

    @cached_property
    def solutions(self) -> list[S]:
        """The one asked for, a witness to a count, or the first few listed. Each was checked."""
        return [self._subject.decode(solution) for solution in self.record["solutions"]]

    @property
    def facts(self) -> dict[str, Any]:
        """The by-products, by name."""
        return dict(typed(self.record["facts"]))

    @property
    def evidence(self) -> dict[str, str]:
        """What each claim rests on."""
        return dict(self.record["evidence"])

    @property
    def strategy(self) -> str:
        """The strategy that answered."""
        return str(self.record["strategy"])

    def save(self, path: File, *, force: bool = False) -> None:
        """Saves the record. A large input that was made in memory is saved beside it."""
        file = RecordFile(path, force)
        self._subject.save(self._record, file)
        file.close()

    def verify(self, *, deep: bool = False, sample: int | None = None, **settings: Any) -> bool:
        """Checks the solutions and any proof, and returns True or raises `Broken`.

        `deep` also redoes the search, and `sample` redoes so many shards of a merged run. If that
        cannot be done to the end, it raises `Error`.
        """
        if "out" in settings:
            raise Error("verify writes no file, so it takes no out=")
        run = Settings({**settings, "force": True})  # Its proof is read, not written.
        search = self._subject.instance().verify(self._record, deep, sample, run.with_options())
        try:
            Solutions(search, self._subject, run).finish()
        except Interrupted:
            raise KeyboardInterrupt from None
        return True

    def svg(self) -> str:
        """A picture of the solution, or a sheet of the first 400."""
        return self._subject.instance().svg(self._record, _MOST_PANELS)

    def _repr_svg_(self) -> str | None:
        has_picture = self.record["solutions"] and self._subject.instance().can_draw()
        return self.svg() if has_picture else None

    def __repr__(self) -> str:
        fields = self.record
        parts = [self.status + (f" ({self.reason})" if self.reason else "")]
        if "count" in fields:
            parts.append(f"count {'at least ' if self.reason else ''}{fields['count']}")
        if "value" in fields:
            parts.append(f"value {fields['value']}")
        parts += [f"{claim} by {ground}" for claim, ground in self.evidence.items()]
        return f"<{fields['question']} {fields['problem']}: {', '.join(parts)}>"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `answer` holds what is known, and can be resumed.

    Where nothing caught it, as in a notebook, `Interrupted.last` is that answer.
    """

    __module__ = "alcuin"
    last: ClassVar[Answer[Any] | None] = None

    def __init__(self, answer: Answer[Any]) -> None:
        super().__init__(f"alcuin.Interrupted.last is {answer!r}")
        self.answer = Interrupted.last = answer


class Solutions(Generic[S]):
    """A lazy iterator of solutions. Closing it, or dropping it, stops the search.

    The search runs a bounded number of solutions ahead, and then waits. A record is saved to `out`
    only once every solution that it counts has been taken, so that resuming it skips none.
    """

    __module__ = "alcuin"

    def __init__(self, search: Search, subject: Subject[S], settings: Settings) -> None:
        self._search, self._subject, self._settings = search, subject, settings
        self._events: deque[str | Record | tuple[Record | Exception]] = deque()
        self._is_over = False
        self.answer: Answer[S] | None = None
        """The search's answer, once the iterator has ended."""

    def __iter__(self) -> Solutions[S]:
        return self

    def __next__(self) -> S:
        try:
            line = self._next_line()
        except KeyboardInterrupt:
            ending = self._stop()
            if isinstance(ending, Exception):
                raise
            if not any(isinstance(event, str) for event in self._events):
                self._next_line()
            raise Interrupted(Answer(ending, self._subject)) from None
        except Exception:
            self._search.cancel()
            self._release()
            raise
        if line is None:
            raise StopIteration
        return self._subject.decode(json.loads(line))

    def finish(self) -> Answer[S]:
        """Passes over the remaining solutions, and returns the answer."""
        deque(self, maxlen=0)
        if self.answer is None:
            raise Error("the search was closed, or failed, before it had an answer")
        return self.answer

    def close(self) -> None:
        """Stops the search, and waits for its threads."""
        if not self._is_over:
            self._stop()
            self._next_line()
            self._release()

    def __enter__(self) -> Solutions[S]:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _next_line(self) -> str | None:
        """An event leaves the queue only when it has been dealt with, since Ctrl-C may come."""
        events, settings = self._events, self._settings
        while not self._is_over:
            if not events:
                self._search.fetch(events)
                settings.meter.tick(self._search.progress)
            elif isinstance(event := events[0], str):
                events.popleft()
                return event
            elif isinstance(event, tuple):
                self._conclude(event[0])
            else:
                if settings.out:
                    self._subject.save(event, settings.out)
                events.popleft()
        return None

    def _conclude(self, ending: Record | Exception) -> None:
        if isinstance(ending, Exception):
            raise ending
        self.answer, out = Answer(ending, self._subject), self._settings.out
        try:
            if out:
                self._subject.save(ending, out)
        except Error as cause:
            warn(f"the answer was not saved: {cause}")
        self._release()

    def _stop(self) -> Record | Exception:
        self._search.cancel()
        while not (self._events and isinstance(last := self._events[-1], tuple)):
            self._search.fetch(self._events)
        return last[0]

    def _release(self) -> None:
        self._is_over = True
        self._settings.meter.clear()
        if self._settings.out:
            self._settings.out.close()
