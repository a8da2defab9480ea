"""Sets the package's CPU time against the command's and against its peers', on one thread.

    pip install xcover exact-cover
    python speed.py ALCUIN PENT6X10.dlx

ALCUIN is a release build of the command.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import exact_cover
import numpy
import xcover

import alcuin


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = cpu_time()
        work()
        times.append(cpu_time() - start)
    return min(times)


def command(line: str) -> None:
    words = [sys.argv[1], *line.split(), "--threads", "1"]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def counting() -> None:
    ours = seconds(lambda: alcuin.count("no-three-in-line", size=12, threads=1), 3)
    theirs = seconds(lambda: command("count no-three-in-line size=12"), 3)
    print(f"a count: {ours:.2f} s, and the command {theirs:.2f} s")


def listing() -> None:
    lines = Path(sys.argv[2]).read_text().splitlines()
    items, *options = [line.split() for line in lines if not line.startswith("|")]
    matrix = numpy.array([[item in option for item in items] for option in options])
    list(xcover.covers([["a"], ["a", "b"], ["b"]]))  # It is compiled at its first call.
    counts = set()
    for name, count, runs in [
        ("alcuin", lambda: len(list(alcuin.ExactCover(options).enumerate(threads=1))), 3),
        ("xcover", lambda: len(list(xcover.covers(options))), 1),
        ("exact-cover, counting only", lambda: exact_cover.get_solution_count(matrix), 1),
    ]:
        taken = seconds(lambda count=count: counts.add(count()), runs)
        print(f"listing by {name}: {taken:.2f} s")
    if len(counts) != 1:
        sys.exit(f"the counts differ: {counts}")


def loading() -> None:
    draw = random.Random(0)
    options = [draw.sample(range(1000), 5) for _ in range(10**6)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "million.dlx")
        file.write_text(alcuin.ExactCover(options).export("dlx"))
        ours = seconds(lambda: alcuin.ExactCover(options).export("dlx"), 2)
        theirs = seconds(lambda: alcuin.export("exact-cover", "dlx", file=file), 2)
    print(f"a million options: {ours:.2f} s from lists, and {theirs:.2f} s from a file")


if __name__ == "__main__":
    counting()
    listing()
    loading()
