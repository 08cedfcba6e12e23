"""Text that hides inside other text: base64, UTF-16 strings and escapes. Each has a trigger in the shared pass."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
lazy from binascii import a2b_base64
lazy from html import unescape
lazy from urllib.parse import unquote

from gate.core.matching.spans import line_end, line_start, to_text


class Decoded(NamedTuple):
    data: bytes
    start: int
    end: int
    """Where the encoded form lies."""
    width: int = 0
    """Encoded bytes for each character, where that is fixed."""

    def outer(self, start: int, end: int) -> tuple[int, int]:
        """Return the encoded bytes that a part of `data` came from."""
        if not self.width:
            return self.start, self.end
        low, high = (self.start + self.width * len(to_text(self.data[:offset])) for offset in (start, end))
        return low, high


class Decoder(NamedTuple):
    name: str
    trigger: str
    decode: Callable[[bytes, int, int, Sequence[int]], Iterator[Decoded]]
    """Takes the buffer, the range to look in, and the offsets at which the trigger's matches end."""
    phrases_only: bool = False


# Three bytes of ASCII always encode to four characters from these classes. Three such groups in a row seldom occur in
# hashes, paths or identifiers, so those are never decoded.
_ASCII_IN_BASE64 = r"(?:[ACDI-Za-f][AC-HQS-Xgi-nwyz0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\w+/-]){3}"
_BASE64_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"
_NEXT_BASE64_LINE = rb"""(?:\r?\n|\\n)[ \t]*([\w+/-]+)(?=[=\r\n"'<]|\\n|\Z)"""
_SHORTEST_WRAP = 60
_URL_SAFE = bytes.maketrans(b"-_", b"+/")


def _base64(data: bytes, start: int, end: int, stops: Sequence[int]) -> Iterator[Decoded]:
    for stop in stops:
        if stop <= start + 1:
            continue
        stop -= data[stop - 1] not in _BASE64_ALPHABET
        first = start + len(data[start:stop].rstrip(_BASE64_ALPHABET))
        first += data[first - 1 : first + 1] == b"\\n"
        lines = [data[first:stop]]
        while len(lines[-1]) >= _SHORTEST_WRAP and (more := re.compile(_NEXT_BASE64_LINE).match(data, stop)):
            lines.append(more[1])
            stop = more.end()
        run = b"".join(lines).translate(_URL_SAFE)
        # Whatever is joined on in front, such as a URL's path, shifts the groups of four.
        for shift in {group.start() % 4 for group in re.finditer(_ASCII_IN_BASE64.encode(), run[:4096])} or {0}:
            usable = run[shift : len(run) - ((len(run) - shift) % 4 == 1)]
            yield Decoded(a2b_base64(usable + b"=="), first, stop)
        start = stop


# Big-endian text reads as little-endian from its second byte, but for the last zero.
_WIDE_CHARACTER = r"[\t\n\r\x20-\x7e\xa0-\xff]"


def _utf16(data: bytes, start: int, end: int, stops: Sequence[int]) -> Iterator[Decoded]:
    if not any(data.count(b"\0", max(stop - 10, 0), stop) >= 4 for stop in stops):  # The trigger asks for less.
        return
    run_of_text = re.compile(rf"(?:{_WIDE_CHARACTER}\0){{4,}}{_WIDE_CHARACTER}?".encode())
    for run in run_of_text.finditer(data, start, end):
        big_endian = data[run.start() - 1 : run.start()] == b"\0"
        characters = run[0][::2] if big_endian else run[0][:-1:2]
        yield Decoded(characters.decode("latin-1").encode(), run.start(), run.end(), width=2)


def _escapes(data: bytes, start: int, end: int, stops: Sequence[int]) -> Iterator[Decoded]:
    for stop in stops:
        if stop > start:
            first, start = line_start(data, stop - 1), line_end(data, stop - 1)
            line = re.sub(r"\\u([0-9A-Fa-f]{4})", lambda code: chr(int(code[1], 16)), to_text(data[first:start]))
            yield Decoded(unescape(unquote(line)).encode(errors="replace"), first, start)


DECODERS = (
    Decoder("base64", rf"{_ASCII_IN_BASE64}[\w+/-]*(?:[^\w+/-]|\z)", _base64),
    # Given a zero on its own to look for, Hyperscan would stop at each in a binary file, and be 200 times slower.
    Decoder("utf-16", r"(?:[\x20-\x7e][\x00\xf0-\xff]){4}(?:[^\x20-\x7e]|.[^\x00]|.?\z)", _utf16),
    Decoder("escapes", r"%[2C-Fc-f][0-9A-Fa-f]|\\u[0-9A-Fa-f]{4}|&#?\w{2,6};", _escapes, phrases_only=True),
)
