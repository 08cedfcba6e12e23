"""Where one commit's many files are held: in memory while they fit, then in a file that has no name."""

import io
import os
from collections.abc import Iterable
from functools import cached_property, partial
from typing import IO, Any
lazy from tempfile import TemporaryFile

from gate.core.scan.content import MAX_IN_MEMORY, Content, Stored

_MEMORY_BYTES = 48 << 20
_READ_AT_ONCE_BYTES = 64 << 10


class Shelf:
    def __init__(self, memory_bytes: int = _MEMORY_BYTES) -> None:
        self._room = memory_bytes

    def keep(self, chunks: Iterable[bytes]) -> Content:
        waiting, start, size = [], None, 0
        for chunk in chunks:
            size += len(chunk)
            waiting.append(chunk)
            if size > MAX_IN_MEMORY or size > self._room:
                start = self._file.tell() if start is None else start
                self._file.writelines(waiting)
                waiting.clear()
        if start is None:
            self._room -= size
            return b"".join(waiting)
        self._file.flush()
        return Stored(size, partial(_open, self._file, start, size))

    @cached_property
    def _file(self) -> IO[bytes]:
        return TemporaryFile()


def _open(file: IO[bytes], start: int, size: int) -> IO[bytes]:
    if size <= _READ_AT_ONCE_BYTES:
        return io.BytesIO(os.pread(file.fileno(), size, start))
    return io.BufferedReader(_Slice(file, start, size))


class _Slice(io.RawIOBase):
    """A stretch of a file, read without moving the file's own position."""

    def __init__(self, file: IO[bytes], start: int, size: int) -> None:
        self._file = file
        self._position, self._end = start, start + size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = os.pread(self._file.fileno(), min(len(buffer), self._end - self._position), self._position)
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
