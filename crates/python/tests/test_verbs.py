import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import alcuin

GRID = "no-three-in-line"


def test_a_record_is_the_command_lines(command):
    command(f"count {GRID} size=6 --up-to dihedral --out theirs.json")
    ours, theirs = alcuin.count(GRID, size=6, up_to="dihedral"), alcuin.load("theirs.json")
    assert {**ours.record, "run": None} == {**theirs.record, "run": None}
    assert theirs.verify(deep=True)
    ours.save("ours.json")
    command("verify ours.json --deep")


def test_an_error_is_the_command_lines(command):
    with pytest.raises(alcuin.Error) as caught:
        alcuin.count(GRID, sise=6)
    assert command(f"count {GRID} sise=6", code=2) == f"error: {caught.value}\n"


@pytest.mark.parametrize(
    "keywords, message",
    [
        ({"threads": -1}, "threads cannot be -1"),
        ({"threads": 0}, "threads must be from 1"),
        ({"seed": 1.5}, "seed must be an integer"),
        ({"time_limit": "soon"}, "give a time"),
        ({"memory_limit": "much"}, "give a size"),
        ({"shard": 3}, "shard is a share"),
        ({"limit": 3}, "limit is for enumerate"),
        ({"checkpoint_every": 3}, "needs out="),
        ({"out": "nowhere/a.json"}, "cannot write"),
        ({"strategy": "guess"}, "unknown strategy"),
    ],
)
def test_bad_settings_are_refused(keywords, message):
    with pytest.raises(alcuin.Error, match=message):
        alcuin.count(GRID, size=4, **keywords)


def test_a_changed_record_is_broken():
    record = alcuin.count(GRID, size=6).record
    Path("changed.json").write_text(json.dumps({**record, "count": "51"}))
    with pytest.raises(alcuin.Broken):
        alcuin.load("changed.json").verify(deep=True)


def test_nothing_is_overwritten_without_force():
    Path("mine").write_text("mine")
    with pytest.raises(alcuin.Error, match="exists"):
        alcuin.count(GRID, size=4, out="mine")
    with pytest.raises(alcuin.Error, match="unknown strategy"):
        alcuin.count(GRID, size=4, out="mine", force=True, strategy="guess")
    assert Path("mine").read_text() == "mine"
    alcuin.count(GRID, size=4, out="mine", force=True)
    assert alcuin.load("mine").count == 11


def test_the_other_verbs():
    assert alcuin.explore("permutations", puzzle="pancake", size=4).facts["levels"] == [
        1,
        3,
        6,
        11,
        3,
    ]
    assert alcuin.solve("sliding", tiles=[[1, 2, 3], [4, 0, 5]]).value == 1
    assert alcuin.estimate(GRID, size=5).facts["solutions"] == 32
    assert "p cnf" in alcuin.export(GRID, "cnf", size=4)
    grids = list(alcuin.enumerate(GRID, size=4))
    assert alcuin.check(GRID, grids, size=4, up_to="dihedral").count == 4
    with pytest.raises(alcuin.Error, match="has no explore"):
        alcuin.explore(GRID, size=4)
    assert all(name in alcuin.explain(name) for name in alcuin.problems())


def test_a_proof_is_saved_and_checked():
    answer = alcuin.Cnf([[1, 2], [1, -2], [-1, 2], [-1, -2]]).solve(proof="none.lrat")
    assert answer.evidence == {"none": "proof"} and answer.verify()
    Path("none.lrat").write_text("")
    with pytest.raises(alcuin.Error):
        answer.verify()


def test_an_answer_draws_itself_if_it_can():
    assert alcuin.solve(GRID, size=4)._repr_svg_().startswith("<svg")
    assert alcuin.Cnf([[1], [-1]]).solve()._repr_svg_() is None


def test_a_notebook_gets_a_bar(monkeypatch):
    shown = []

    def display(bar, **_):
        shown.append(bar["text/html"])
        return SimpleNamespace(update=display)

    shell, module = SimpleNamespace(kernel=None), SimpleNamespace(display=display)
    ipython = SimpleNamespace(get_ipython=lambda: shell, display=module)
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    monkeypatch.setattr(alcuin._search, "_QUIET_SECONDS", 0)
    alcuin.count(GRID, size=20, threads=1, time_limit=0.2)
    assert shown[0].startswith("<progress") and shown[-1] == ""


def test_job_scripts_call_the_console_script(command):
    command(f"slurm count {GRID} size=6 --shards 2 --dir jobs")
    scripts = "".join(path.read_text() for path in Path("jobs").iterdir() if path.is_file())
    assert "bin/alcuin" in scripts and sys.executable not in scripts


def test_bench_passes_on_a_refusal():
    with pytest.raises(alcuin.Error, match="unknown problem"):
        alcuin.bench("count", "nothing")
