import doctest
from pathlib import Path

PAGE = Path(__file__).resolve().parents[3] / "docs/own-problems/python.md"


def test_the_examples_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried > 20 and not failed
