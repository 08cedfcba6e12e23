"""Saying what went wrong without repeating what was being read."""

import os

from gate.hookspecs import GateError


def describe(error: BaseException) -> str:
    """Return a failure's cause. Messages of unexpected exceptions can quote scanned text, so they are left out."""
    if isinstance(error, GateError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    from traceback import extract_tb

    frames = [f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in extract_tb(error.__traceback__)]
    detail = f" ({error})" if isinstance(error, ImportError) else ""
    return f"{type(error).__name__}{detail} at {' > '.join(frames[-3:])}"
