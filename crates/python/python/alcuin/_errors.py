"""What can go wrong."""

import operator
import os
import sys
import warnings
from typing import Any


class Error(ValueError):
    """Bad usage or input, with the command line's message."""

    __module__ = "alcuin"


class Broken(Error):
    """A record that was put up for checking is wrong."""

    __module__ = "alcuin"


class Fault(RuntimeError):
    """A fault in Alcuin, not in its input."""

    __module__ = "alcuin"


class InputWarning(UserWarning):
    """What the command line prints as a warning."""

    __module__ = "alcuin"


def warn(message: str) -> None:
    """Warns at the user's own line."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(os.path.dirname(__file__) + os.sep):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, InputWarning, stacklevel=level)


def integer(value: Any, what: str) -> int:
    """Takes NumPy's and Sage's integers too, but rounds nothing."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise Error(f"{what} must be an integer, not {value!r}") from None
