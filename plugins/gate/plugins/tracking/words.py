"""Numbers, ages and tables, for people."""

import os
import time
from collections.abc import Iterator, Sequence

DAY = 86400
_UNITS = (("day", DAY), ("hour", 3600), ("minute", 60))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def age(seconds: float) -> str:
    return next((count(int(seconds // size), unit) for unit, size in _UNITS if seconds >= size), "just now")


def timestamp(seconds: float) -> str:
    """Return a time in UTC, in a form that sorts as text."""
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{int(seconds % 1 * 1000):03}Z"


def short(path: str) -> str:
    """Return a path with `~` for the home directory."""
    home = os.path.realpath(os.path.expanduser("~"))
    return f"~{path[len(home) :]}" if f"{path}/".startswith(f"{home}/") else path


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield rows with their columns aligned. An empty column takes no room."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip()
