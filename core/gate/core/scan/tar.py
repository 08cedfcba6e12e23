"""Walking a tar archive.

`tarfile` spends some 60 µs on each header, which made a history with a vendored tarball five times slower to scan.
Only names and sizes are needed here.
"""

import re
from collections.abc import Iterator
from typing import IO

from gate.core.matching.spans import to_text

METADATA = "(tar headers)"
"""The name of a last, made-up member, which holds owners' names, extended headers and whatever follows the end."""
_BLOCK = 512
_MOST_METADATA_BYTES = 32 << 20
_LINKS = b"12"
_LONG_NAME, _PAX = ord("L"), ord("x")
_NOT_MEMBERS = b"LKxg"


def members(source: IO[bytes]) -> Iterator[tuple[str, bytes | int]]:
    """Yield each member's name with its content, or with how many bytes of `source` the caller must read as that.

    A damaged archive raises ValueError.
    """
    metadata: dict[bytes, None] = {}
    overrides: dict[bytes, bytes] = {}
    room = _MOST_METADATA_BYTES
    while (header := source.read(_BLOCK)) and header[0]:
        if len(header) < _BLOCK:
            raise ValueError("the header is cut short")
        kind = header[156]
        size = int(overrides.get(b"size", 0)) or int(header[124:136].strip(b" \0") or b"0", 8)
        if kind in _NOT_MEMBERS:
            extension = _read_metadata(source, size, room)
            room -= 0 if extension in metadata else len(extension)
            metadata[extension] = None
            if kind == _LONG_NAME:
                overrides[b"path"] = extension
            elif kind == _PAX:
                overrides.update((it[1], it[2]) for it in re.finditer(rb"(?m)^\d+ (path|size)=(.*)$", extension))
        else:
            metadata[header[265:329].rstrip(b"\0")] = None
            name = (overrides.get(b"path") or header[:100]).partition(b"\0")[0]
            if header[345] and header[262] == 0 and not overrides:  # Only POSIX headers keep a prefix there.
                name = header[345:500].partition(b"\0")[0] + b"/" + name
            overrides = {}
            yield to_text(name), header[157:257].rstrip(b"\0") if kind in _LINKS and not size else size
        source.read(-size % _BLOCK)
    metadata[(header + _read_metadata(source, -1, room)).strip(b"\0")] = None
    yield METADATA, b"\n".join(metadata).replace(b"\0", b"\n")


def _read_metadata(source: IO[bytes], size: int, room: int) -> bytes:
    data = source.read(size if 0 <= size <= room else room + 1)
    if len(data) > room or len(data) < size:
        raise ValueError("the metadata is too long or cut short")
    return data
