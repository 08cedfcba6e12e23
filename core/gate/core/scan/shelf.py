"""Where the members of one commit's archives are held: in memory while they fit, then in a file that has no name."""

import io
import os
from collections.abc import Iterable
from functools import cached_property
from typing import IO, Any

from gate.core.scan.content import MAX_IN_MEMORY, Content, Stored

_MEMORY_BYTES = 48 << 20


class Shelf:
    def __init__(self) -> None:
        self._held = 0

    def keep(self, chunks: Iterable[bytes]) -> Content:
        waiting, start, size = [], None, 0
        for chunk in chunks:
            size += len(chunk)
            waiting.append(chunk)
            if size > MAX_IN_MEMORY or self._held + size > _MEMORY_BYTES:
                start = self._file.tell() if start is None else start
                self._file.writelines(waiting)
                waiting.clear()
        if start is None:
            self._held += size
            return b"".join(waiting)
        self._file.flush()
        file, first = self._file, start
        return Stored(size, lambda: io.BufferedReader(_Slice(file, first, size)))

    @cached_property
    def _file(self) -> IO[bytes]:
        from tempfile import TemporaryFile

        return TemporaryFile()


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
