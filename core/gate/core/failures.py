"""Saying what went wrong without repeating what was being read."""

import os
from itertools import dropwhile
lazy from traceback import extract_tb

from gate.hookspecs import GateError

_PLUGIN_CALLERS = os.path.join(os.path.dirname(__file__), "plugins", "")


def describe(error: BaseException) -> str:
    """Return a failure's cause. Messages of unexpected exceptions can quote scanned text, so they are left out."""
    if isinstance(error, GateError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:  # A file that does not compile has no frame.
        places = [(error.filename, error.lineno)]
    places = [place for place in places if not place[0].startswith("<frozen")]
    places = list(dropwhile(lambda place: place[0].startswith(_PLUGIN_CALLERS), places)) or places
    frames = [f"{_short(path)}:{line}" for path, line in places]
    detail = f" ({error})" if isinstance(error, ImportError) else ""
    return f"{type(error).__name__}{detail} at {' > '.join(frames[-3:])}"


def _short(path: str) -> str:
    directory, name = os.path.split(path)
    return f"{os.path.basename(directory)}/{name}" if name == "__init__.py" else name
