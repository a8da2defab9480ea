"""Exact constraint search, and the classical puzzles that it solves.

>>> count("no-three-in-line", size=8, up_to="dihedral").count
57

`problems()` lists the catalogue, and `explain(name)` gives a problem's parameters. `ExactCover`,
`Cnf` and `Model` state problems of your own. `Problem` describes the settings that all verbs take.
"""

from ._answer import Answer, Interrupted, Solutions
from ._catalog import (
    check,
    count,
    estimate,
    explain,
    explore,
    export,
    problems,
    sample,
    solve,
)
from ._catalog import enumerate as enumerate
from ._cnf import Cnf
from ._command import bench
from ._errors import Broken, Error, Fault, InputWarning
from ._exact_cover import ExactCover
from ._expressions import (
    Condition,
    Expression,
    all_of,
    any_of,
    element,
    maximum,
    minimum,
)
from ._model import Assignment, Model
from ._native import VERSION
from ._problem import Problem
from ._records import load, load_all, merge, resume
from ._search import Progress

__version__ = VERSION

# `enumerate` is left out, so that `import *` does not hide Python's own.
__all__ = [
    "Answer",
    "Assignment",
    "Broken",
    "Cnf",
    "Condition",
    "Error",
    "ExactCover",
    "Expression",
    "Fault",
    "InputWarning",
    "Interrupted",
    "Model",
    "Problem",
    "Progress",
    "Solutions",
    "all_of",
    "any_of",
    "bench",
    "check",
    "count",
    "element",
    "estimate",
    "explain",
    "explore",
    "export",
    "load",
    "load_all",
    "maximum",
    "merge",
    "minimum",
    "problems",
    "resume",
    "sample",
    "solve",
]
