"""Saved records: loading, resuming and merging them."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ._answer import Answer, Solutions, Subject
from ._errors import Error, warn
from ._files import File, Scratch
from ._native import Record
from ._search import Settings

Saved = Answer[Any] | File

_FINISHED = (None, "shard", "limit", "method")


def load_all(path: File) -> list[Answer[Any]]:
    """Reads a file of records, such as a sweep's. Nothing is checked until `verify`."""
    return [
        Answer(record, Subject(cache(record.instance), Scratch(), lambda solution: solution))
        for record in Record.open(Path(path))
    ]


def load(path: File) -> Answer[Any]:
    """Reads a file of one record. Nothing is checked until `verify`."""
    answers = load_all(path)
    if len(answers) > 1:
        raise Error(f"{path} holds {len(answers)} records; load_all reads them")
    return answers[0]


def resume(unfinished: Saved, /, **settings: Any) -> Any:
    """Goes on with an unfinished answer. A file is brought up to date, unless `out` is given.

    Returns an `Answer`, or for an enumeration the `Solutions` that the record does not count yet.
    """
    answer = unfinished if isinstance(unfinished, Answer) else load(unfinished)
    if answer.record["run"].get("notes"):
        raise Error("a sweep, or a run with --to, goes on only by the command `alcuin resume`")
    if answer.reason in _FINISHED:
        answer.verify()
        if settings.get("out") is not None:
            answer.save(settings["out"], force=settings.get("force", False))
        return answer
    is_in_place = not isinstance(unfinished, Answer) and settings.get("out") is None
    run = Settings({**settings, "out": unfinished, "force": True} if is_in_place else settings)
    if run.out and is_in_place:
        run.out.table = answer._record.table()
    question, subject = answer.record["question"], answer._subject
    search = subject.instance().ask(question, run.with_options(), answer._record)
    solutions = Solutions(search, subject, run)
    return solutions if question == "enumerate" else solutions.finish()


def merge(*shards: Saved | Iterable[Saved], **settings: Any) -> Answer[Any]:
    """Joins shards: answers, files, folders of files that end in `.json`, or lists of these."""
    answers = [answer for shard in shards for answer in _gather(shard)]
    if not answers:
        raise Error("there is no record to merge")
    for number, answer in enumerate(answers, 1):
        if answer.reason not in _FINISHED:
            if settings.get("force") and settings.get("out") is not None:
                raise Error(f"record {number} is unfinished, and force= might overwrite it")
            warn(f"record {number} is unfinished, and is left out; resume it")
    run, subject = Settings(settings), answers[0]._subject
    search = subject.instance().merge([answer._record for answer in answers], run.with_options())
    return Solutions(search, subject, run).finish()


def _gather(shard: Saved | Iterable[Saved]) -> list[Answer[Any]]:
    if isinstance(shard, Answer):
        return [shard]
    if not isinstance(shard, str | os.PathLike):
        return [answer for part in shard for answer in _gather(part)]
    path = Path(shard)
    return _gather(sorted(path.glob("*.json"))) if path.is_dir() else load_all(path)
