"""A problem with its parameters set, and the verbs."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Generic

from ._answer import Answer, S, Solutions, Subject
from ._errors import Error, warn
from ._files import File, Scratch
from ._native import Instance
from ._search import Settings, pairs


class Problem(Generic[S]):
    """A problem of the catalogue, with some parameters. `ExactCover`, `Cnf` and `Model` are such.

    Every verb takes further parameters, a strategy's options, and these settings, all by keyword
    and with `_` for `-`:

    - `strategy`, `up_to`, `seed`, `threads`;
    - `time_limit`, in seconds or as "10m"; `memory_limit`, in bytes or as "2G";
    - `out`, a file for the record and its checkpoints; `checkpoint_every`; `force`;
    - `shard=(i, n)`; `proof`, a file;
    - `progress`: False for no bar in a notebook, or a function that takes a `Progress`.
    """

    __module__ = "alcuin"

    def __init__(self, name: str, /, **params: Any) -> None:
        self._name, self._params = name.replace("_", "-"), params

    def solve(self, **settings: Any) -> Answer[S]:
        """Finds one solution; the best, where there is an objective."""
        return self._answer("solve", settings)

    def count(self, **settings: Any) -> Answer[S]:
        """Counts the solutions; with an objective, the optimal ones."""
        return self._answer("count", settings)

    def enumerate(self, **settings: Any) -> Solutions[S]:
        """Lists those solutions lazily, or the first `limit` of them."""
        return self._start("enumerate", Settings(settings))

    def sample(self, **settings: Any) -> Solutions[S]:
        """Draws `limit` solutions, or else one, independently and uniformly by `seed`."""
        return self._start("sample", Settings(settings))

    def explore(self, **settings: Any) -> Answer[S]:
        """Counts the states that can be reached from the start, at each distance."""
        return self._answer("explore", settings)

    def estimate(self, **settings: Any) -> Answer[S]:
        """Estimates a count's steps, seconds and solutions, as `facts`, without running it."""
        return self._answer("estimate", settings)

    def check(self, solutions: File | Iterable[S], /, **settings: Any) -> Answer[S]:
        """Checks your own solutions, or a file of them. `facts["broken"]` says what is wrong."""
        return self._start("check", Settings(settings), solutions).finish()

    def export(self, format: str, /, **options: Any) -> str:
        """Writes the instance in a format for other solvers, such as "cnf" or "dlx"."""
        return self._open(pairs(options.items()), None).instance().export(format)

    def _inputs(self, scratch: Scratch) -> dict[str, Any]:
        return self._params

    def _decoder(self) -> Callable[[Any], S]:
        return lambda solution: solution

    def _encode(self, solution: S) -> Any:
        return solution

    def _answer(self, question: str, keywords: dict[str, Any]) -> Answer[S]:
        settings = Settings(keywords)
        if settings.flags["limit"] is not None:
            raise Error(f"limit is for enumerate and sample, not for {question}")
        answer = self._start(question, settings).finish()
        if settings.flags["proof"] and not answer.record["run"].get("proof"):
            warn(f"no strategy gave a proof, so {settings.flags['proof']} was not written")
        return answer

    def _start(
        self, question: str, settings: Settings, solutions: File | Iterable[S] | None = None
    ) -> Solutions[S]:
        try:
            subject = self._open(settings.words, solutions)
            search = subject.instance().ask(question, settings.flags, None)
        except BaseException:
            if settings.out:
                settings.out.close()
            raise
        return Solutions(search, subject, settings)

    def _open(
        self, words: list[tuple[str, str]], solutions: File | Iterable[S] | None
    ) -> Subject[S]:
        scratch, path = Scratch(), None
        if isinstance(solutions, str | os.PathLike):
            path = Path(solutions)
        elif solutions is not None:
            lines = (json.dumps(self._encode(one), default=_plain) + "\n" for one in solutions)
            path = scratch.keep("".join(lines).encode(), ".jsonl")
        named = [f"{name}={value}" for name, value in pairs(self._inputs(scratch).items()) + words]
        try:
            instance = Instance(self._name, named, path, scratch.keep)
        except Error as error:
            raise type(error)(scratch.hide(str(error))) from None
        for warning in instance.warnings():
            warn(scratch.hide(warning))
        return Subject(lambda: instance, scratch, self._decoder())


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers, as Python's."""
    if not hasattr(value, "tolist"):
        raise Error(f"{value!r} cannot be part of a solution")
    return value.tolist()
