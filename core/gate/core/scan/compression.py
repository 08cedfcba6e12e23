"""Reading compressed streams."""

import io
from collections.abc import Callable
from typing import IO, Any, cast
lazy import bz2
lazy import gzip
lazy import lzma
lazy from compression import zstd

KINDS = ("gzip", "bzip2", "xz", "zstd")


def decompressed(kind: str, source: IO[bytes]) -> IO[bytes]:
    if kind == "bzip2":
        return cast(IO[bytes], _Streams(source, bz2.BZ2Decompressor))
    if kind == "xz":
        return cast(IO[bytes], _Streams(source, lzma.LZMADecompressor))
    return cast(IO[bytes], gzip.open(source) if kind == "gzip" else zstd.open(source))


class _Streams:
    """Compressed streams, one after another. `bz2.open` and `lzma.open` end silently at padding or a damaged one."""

    def __init__(self, source: IO[bytes], new_decompressor: Callable[[], Any]) -> None:
        self._source, self._new = source, new_decompressor
        self._current = new_decompressor()

    def read(self, size: int) -> bytes:
        while True:
            data = b""
            if self._current.eof:
                data = self._current.unused_data
                while not (data := data.lstrip(b"\0")):
                    if not (data := self._source.read(io.DEFAULT_BUFFER_SIZE)):
                        return b""
                self._current = self._new()
            elif self._current.needs_input and not (data := self._source.read(io.DEFAULT_BUFFER_SIZE)):
                raise EOFError
            if plain := self._current.decompress(data, size):
                return cast(bytes, plain)
