"""Disposable results, kept between runs. An entry that is stale or damaged is rebuilt, never believed."""

import marshal
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, cast

from gate.core import console
from gate.core.storage.files import cache_dir, locked, write_atomically


class Bulk:
    """A value that is mostly one run of bytes. Those are loaded without the copy that unpacking plain data makes."""

    def __init__(self, data: bytes, rest: Any) -> None:
        self.data, self.rest = data, rest


def short_hash(text: str) -> str:
    """Tell names apart in a file name. Entries hold their full key, so a collision costs only a rebuild."""
    return f"{zlib.crc32(os.fsencode(text)):08x}"


def directory() -> str:
    """Return this Python environment's own cache, so that two installations never evict each other's entries."""
    return os.path.join(cache_dir(), short_hash(sys.prefix + sys.version))


def file_stamp(path: str) -> tuple[int, ...]:
    """Return a part of a key that changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def load(name: str, key: object) -> Any:
    """Return the value stored under this name and key, or None."""
    with suppress(OSError, ValueError, EOFError, TypeError), open(os.path.join(directory(), name), "rb", 0) as file:
        checksum, size = file.read(4), int.from_bytes(file.read(4))
        body, bulk = file.read(min(size, os.fstat(file.fileno()).st_size)), file.readall()
        if checksum == _checksum(body, bulk):
            stored_key, value, is_bulk = marshal.loads(body)
            if stored_key == key:
                return Bulk(bulk, value) if is_bulk else value
    return None


def save(name: str, key: object, value: object) -> None:
    """Store plain data. A full or read-only disk makes gate slower, not wrong."""
    bulk, plain = (value.data, value.rest) if isinstance(value, Bulk) else (b"", value)
    body = marshal.dumps(cast(Any, (key, plain, isinstance(value, Bulk))))
    with suppress(OSError):
        entry = _checksum(body, bulk) + len(body).to_bytes(4) + body + bulk
        write_atomically(os.path.join(directory(), name), entry, durable=False)


def _checksum(body: bytes, bulk: bytes) -> bytes:
    return zlib.crc32(bulk, zlib.crc32(body)).to_bytes(4)


def cached[T](name: str, key: object, build: Callable[[], T], *, slow: str = "") -> T:
    """Return the stored value, or build and store it. Of several processes that need it at once, one builds."""
    if (value := load(name, key)) is None:
        if slow:
            console.note(slow)
        with ExitStack() as stack:
            with suppress(OSError):
                stack.enter_context(locked(os.path.join(directory(), name)))
            if (value := load(name, key)) is None:
                value = build()
                save(name, key, value)
    return cast(T, value)
