"""Places in a buffer of bytes."""

from collections.abc import Mapping
from typing import NamedTuple


class Span(NamedTuple):
    """A confirmed match, and the part of it that is the value."""

    start: int
    end: int
    value_start: int
    value_end: int
    groups: Mapping[int | str, str | None]


def line_start(data: bytes, offset: int) -> int:
    return data.rfind(b"\n", 0, offset) + 1 if offset > 0 else 0


def line_end(data: bytes, offset: int) -> int:
    """Return the offset just past the line that holds `offset`."""
    return data.find(b"\n", offset) + 1 or len(data)


def to_text(data: bytes) -> str:
    """Decode so that `to_bytes` gives back the same bytes."""
    return data.decode(errors="surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
