import os
import signal
import time
from itertools import islice
from pathlib import Path

import pytest

import alcuin

GRID = "no-three-in-line"


def pairs(count):
    """It has 2 ** count covers."""
    options = [[i, *extra] for i in range(count) for extra in ([], [-1 - i])]
    return alcuin.ExactCover(options, secondary=range(-count, 0))


def interrupt(progress):
    if progress.steps:
        signal.raise_signal(signal.SIGINT)


def test_ctrl_c_keeps_what_is_known(command):
    with pytest.raises(KeyboardInterrupt) as caught:
        alcuin.count(GRID, size=20, threads=1, out="run.json", progress=interrupt)
    answer = caught.value.answer
    assert answer is alcuin.Interrupted.last and answer.reason == "signal"
    assert alcuin.load("run.json").record == answer.record
    command("resume run.json --time-limit 10ms --threads 1", code=3)
    later = alcuin.resume("run.json", time_limit=0.01, threads=1)
    assert later.record["run"]["steps"] >= answer.record["run"]["steps"] > 0


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it counts threads as Linux does")
def test_dropping_an_iterator_stops_its_threads():
    def threads():
        return set(os.listdir("/proc/self/task"))

    before = threads()
    solutions = pairs(60).enumerate(threads=2)
    assert len(next(solutions)) == 60
    assert threads() - before
    del solutions
    deadline = time.monotonic() + 30
    while threads() - before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_resumed_enumeration_skips_nothing():
    everything = list(pairs(14).enumerate())
    with pairs(14).enumerate(out="run.json", checkpoint_every=0.001) as solutions:
        assert list(islice(solutions, 5000)) == everything[:5000]
    counted = alcuin.load("run.json").count or 0
    assert counted <= 5000
    rest = [solution["options"] for solution in alcuin.resume("run.json")]
    assert rest == everything[counted:]
    assert alcuin.load("run.json").count == 2**14


def test_a_running_search_holds_its_file(command):
    with pairs(60).enumerate(out="run.json") as solutions:
        next(solutions)
        assert "in use" in command("resume run.json", code=2)
        with pytest.raises(alcuin.Error, match="in use"):
            alcuin.resume("run.json")


def test_shards_merge_from_either_side(command):
    os.mkdir("shards")
    command(f"count {GRID} size=7 --shard 0/2 --out shards/0.json")
    alcuin.count(GRID, size=7, shard=(1, 2), out="shards/1.json")
    merged = alcuin.merge("shards")
    assert merged.count == 132 and merged.verify(sample=1)
    assert command("merge shards").startswith("132")
    assert alcuin.merge("shards/0.json").status == "incomplete"


def test_the_memory_limit_leaves_out_the_host():
    held = b"x" * (200 << 20)
    assert alcuin.count(GRID, size=7, memory_limit="100M").count == 132
    del held


def test_a_large_input_is_saved_beside_its_record(command):
    items = [f"item{'s' * 6000}{number}" for number in range(100)]
    answer = alcuin.ExactCover([item] for item in items).count()
    assert "sha256" in answer.record["params"]["file"]
    answer.save("large.json")
    original = Path(answer.record["run"]["files"]["file"])
    del answer
    assert not original.exists()
    command("verify large.json")
