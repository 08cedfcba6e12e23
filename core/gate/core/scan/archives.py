"""Unpacking archives, within limits. Nothing is extracted under its own name."""

import errno
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast
lazy from compression.zstd import ZstdError
lazy from hashlib import file_digest
lazy from lzma import LZMAError
lazy from shutil import copyfileobj
lazy from tempfile import TemporaryFile
lazy from zipfile import ZIP_BZIP2, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gate.core.scan import compression, tar
from gate.core.scan.content import Content, loaded, open_content, size_of
from gate.core.scan.shelf import Shelf

MAX_MEMBERS = 100_000
MAX_EXPANDED_BYTES = 1 << 30
MAX_RATIO = 250
"""How many times its own size an archive may expand to, once past `ALWAYS_EXPANDED_BYTES`."""
ALWAYS_EXPANDED_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 20
_LZMA_CHUNK_BYTES = 4096
"""`zipfile` expands as many compressed bytes as it is asked for plain ones. In LZMA these are at most 30 MB."""
_ZIP_ENTRY, _ZIP_ENTRY_BYTES = b"PK\x01\x02", 46


class UnreadableError(Exception):
    """The message completes "This archive could not be read to its end: "."""


def content_digest(content: Content) -> str:
    with open_content(content) as stream:
        return file_digest(cast(io.BufferedReader, stream), "sha256").hexdigest()


class Unpacker:
    """Unpacks one archive and those inside it."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.expanded = 0
        self._limit = 0
        self._members = 0

    def unpack(self, kind: str, path: str, content: Content) -> Iterator[tuple[str, Content]]:
        """Yield each member's name and content, then raise `UnreadableError` if that was not all."""
        self._limit = self._limit or min(max(size_of(content) * MAX_RATIO, ALWAYS_EXPANDED_BYTES), MAX_EXPANDED_BYTES)
        try:
            with _seekable(content) as source:
                for member in self._list(kind, path, source):
                    self._members += 1
                    _limit_members(self._members)
                    self._spend(len(path) + len(member[0]))  # Each member repeats the names of all around it.
                    yield member
        except NotImplementedError:
            raise UnreadableError("it uses a kind of compression that gate does not know") from None
        except MemoryError:  # A header can ask for a dictionary of 4 GiB.
            raise UnreadableError("it needs more memory than there is") from None
        except Exception as error:
            if _is_damage(error):
                raise UnreadableError("it is damaged") from None
            raise

    def _list(self, kind: str, path: str, source: IO[bytes]) -> Iterator[tuple[str, Content]]:
        if kind == "tar":
            for name, content in tar.members(source):
                yield name, content if isinstance(content, bytes) else self._keep(source, content)
        elif kind == "zip":
            _limit_zip_directory(source)
            archive = ZipFile(source)
            readable = [member for member in archive.infolist() if not member.flag_bits & 1]
            for member in readable:
                yield member.filename, self._keep_zipped(archive, member)
            if len(readable) < len(archive.infolist()):
                raise UnreadableError("it is encrypted")
        elif kind in compression.KINDS:
            stem, extension = os.path.splitext(os.path.basename(path))
            name = f"{stem}.tar" if extension in (".tgz", ".tbz2", ".txz", ".tzst") else stem
            yield name, self._keep(compression.decompressed(kind, source))
        else:
            raise UnreadableError(f"gate cannot unpack {kind}")

    def _keep_zipped(self, archive: ZipFile, member: ZipInfo) -> Content:
        if member.compress_type == ZIP_BZIP2:  # `zipfile` would expand 4 KiB at once, which can be gigabytes.
            member.compress_type, member.file_size = ZIP_STORED, member.compress_size
            del member.CRC  # It is that of the plain bytes, which bzip2 checks by itself.
            return self._keep(compression.decompressed("bzip2", archive.open(member)))
        step = _LZMA_CHUNK_BYTES if member.compress_type == ZIP_LZMA else _CHUNK_BYTES
        return self._keep(archive.open(member), step=step)

    def _spend(self, size: int) -> None:
        self.expanded += size
        if self.expanded > self._limit:
            raise UnreadableError(f"it expands to more than {self._limit >> 20} MiB")

    def _keep(self, stream: IO[bytes], size: int | None = None, step: int = _CHUNK_BYTES) -> Content:
        """Read `size` bytes, or else to the end."""
        if size is not None and size <= step and len(data := stream.read(size)) == size:
            self._spend(size)
            return self._shelf.keep((data,))
        return self._shelf.keep(self._chunks(stream, size, step))

    def _chunks(self, stream: IO[bytes], size: int | None, step: int) -> Iterator[bytes]:
        done = 0
        while done != size and (chunk := stream.read(step if size is None else min(size - done, step))):
            done += len(chunk)
            self._spend(len(chunk))
            yield chunk
        if size is not None and done != size:
            raise EOFError


def _limit_members(count: int) -> None:
    if count > MAX_MEMBERS:
        raise UnreadableError(f"it has more than {MAX_MEMBERS:,} members")


def _limit_zip_directory(source: IO[bytes]) -> None:
    """Count a zip's entries before `zipfile` makes an object of each. The count that it declares may be false."""
    if source.seek(0, os.SEEK_END) > MAX_MEMBERS * _ZIP_ENTRY_BYTES:
        source.seek(0)
        _limit_members(sum(chunk.count(_ZIP_ENTRY) for chunk in iter(lambda: source.read(_CHUNK_BYTES), b"")))


def _is_damage(error: Exception) -> bool:
    """Tell an archive's fault from the machine's, such as a full disk."""
    if isinstance(error, OSError):
        return error.errno in (None, errno.EINVAL)  # The latter is a seek to a damaged offset.
    return isinstance(error, BadZipFile | LZMAError | ZstdError | zlib.error | EOFError | ValueError | OverflowError)


@contextmanager
def _seekable(content: Content) -> Iterator[IO[bytes]]:
    with open_content(loaded(content)) as stream:
        if stream.seekable():
            yield stream
            return
        with TemporaryFile() as copy:
            copyfileobj(stream, copy)
            copy.seek(0)
            yield copy
