"""A file's bytes, in memory or not."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, NamedTuple

lazy from gate.hookspecs import decode

MAX_IN_MEMORY = 16 << 20
"""Larger content is streamed."""
_PIECE_BYTES = 4 << 20
_OVERLAP_BYTES = 64 << 10
BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")


class Stored(NamedTuple):
    """Content that is read again each time it is needed."""

    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]


type Content = bytes | Stored


class Piece(NamedTuple):
    """Whole lines of some content, unless one line is longer than a piece."""

    data: bytes
    first_line: int = 1


def on_disk(path: str) -> Stored:
    return Stored(os.path.getsize(path), lambda: open(path, "rb"))


def size_of(content: Content) -> int:
    return len(content) if isinstance(content, bytes) else content.size


def open_content(content: Content) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(io.BytesIO(content)) if isinstance(content, bytes) else content.open()


def read(content: Content, limit: int = -1) -> bytes:
    if isinstance(content, bytes):
        return content if limit < 0 else content[:limit]
    with content.open() as stream:
        return stream.read(limit)


def loaded(content: Content) -> Content:
    """Return content as bytes, if it is small enough."""
    return content if isinstance(content, bytes) or content.size > MAX_IN_MEMORY else read(content)


def as_utf8(data: bytes) -> bytes:
    """Transcode what a byte order mark declares to be UTF-16 or UTF-32. Anything else is returned as it is."""
    if not data.startswith(BYTE_ORDER_MARKS):
        return data
    return decode(data).encode(errors="replace")


def pieces(content: Content) -> Iterator[Piece]:
    """Yield all of some content, in pieces that overlap so that no match is lost between two.

    Content that has a byte order mark comes twice: as it is, then transcoded.
    """
    content = loaded(content)
    if isinstance(content, bytes):
        yield Piece(content)
        if content.startswith(BYTE_ORDER_MARKS):
            yield Piece(as_utf8(content))
        return
    with content.open() as stream:
        data, line = b"", 1
        while more := stream.read(_PIECE_BYTES) + stream.readline(_PIECE_BYTES):
            data += more
            yield Piece(data, line)
            latest = max(len(data) - _OVERLAP_BYTES, 0)
            cut = data.rfind(b"\n", max(latest - _OVERLAP_BYTES, 0), latest) + 1 or latest
            line += data.count(b"\n", 0, cut)
            data = data[cut:]
