"""The `alcuin` command, and `bench`, which gives each run a process of its own."""

import csv
import io
import signal
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._answer import typed
from ._errors import Broken, Error
from ._search import word

_BENCH_FLAGS = "strategy up-to seeds seed threads time-limit memory-limit csv svg".split()
_TEXT_COLUMNS = "params options inputs version machine note".split()


def main() -> int:
    """The console script."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)


def program() -> str:
    """The console script of this installation, which need not be on the PATH."""
    from importlib.metadata import files

    for file in files("alcuin") or []:
        if file.name in ("alcuin", "alcuin.exe"):
            return str(file.locate())
    raise Error("the alcuin command was not installed with this package")


def bench(
    verb: str,
    problem: str,
    /,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    force: bool = False,
    **keywords: Any,
) -> list[dict[str, Any]]:
    """Compares every strategy, or the values in `vary`. Returns a row for each run, for pandas.

    A parameter may be a `range`. The other keywords are the flags of `alcuin bench`.
    """
    import subprocess

    varied = dict(vary or {})
    words = [program(), "bench", verb, problem.replace("_", "-")] + ["--force"] * force
    with tempfile.TemporaryDirectory() as folder:
        sheet = keywords["csv"] = Path(keywords.get("csv") or Path(folder, "runs.csv"))
        for name, value in keywords.items():
            name = name.replace("_", "-")
            if isinstance(value, range):
                varied[name] = value
            elif value is not None:
                words.append(f"{'--' * (name in _BENCH_FLAGS)}{name}={word(value)}")
        for name, values in varied.items():
            line = io.StringIO()
            csv.writer(line, lineterminator="").writerow(map(word, values))
            words.append(f"--vary={name.replace('_', '-')}={line.getvalue()}")
        ran = subprocess.run(words, capture_output=True, text=True, check=False)
        if ran.returncode not in (0, 3):
            message = ran.stderr.rpartition("error: ")[2].strip()
            raise Broken(ran.stdout + message) if ran.returncode == 1 else Error(message)
        with sheet.open(newline="", encoding="utf-8") as file:
            return [
                {
                    column: (text if column in _TEXT_COLUMNS else typed(text)) if text else None
                    for column, text in row.items()
                }
                for row in csv.DictReader(file)
            ]
