"""Telling what a new version of a file adds from what it shares with the old."""

from collections.abc import Iterable

from gate.core.matching.matcher import REACH
from gate.core.scan.content import Content, pieces

_PRECISION = 256
_TRIM_FROM = 2048
_SPLIT_FROM = 4096
_PROBE_BYTES = 64
_PROBE_OFFSETS = (0, 1024, -1024)
_DRIFT_BYTES = 1024
_UTF8_MARK = b"\xef\xbb\xbf"


def changed_regions(new: bytes, old: bytes, reach: int = REACH) -> list[tuple[int, int]]:
    """Return the stretches of whole lines in which a new match could lie. All the rest of `new` is in `old` too.

    What both versions start and end with is trimmed by bisection, and a long remainder is split at a spot that they
    share, to be trimmed again. This runs for nearly every blob of a history, so it is written for speed.
    """
    if len(new) < _TRIM_FROM or not old:
        return [(0, len(new))]
    view, same = memoryview(old), new.startswith
    regions: list[tuple[int, int]] = []
    pending = [(0, len(new), 0, len(old))]
    while pending:
        start, end, old_start, old_end = pending.pop()
        shared = min(end - start, old_end - old_start)
        step = shared >> 1
        while step >= _PRECISION:
            if same(view[old_start : old_start + step], start):
                start += step
                old_start += step
            step >>= 1
        step = min(end - start, old_end - old_start) >> 1
        while step >= _PRECISION:
            if same(view[old_end - step : old_end], end - step):
                end -= step
                old_end -= step
            step >>= 1
        if end - start >= _SPLIT_FROM:
            spot, old_spot = _shared_spot(new, start, end, old, old_start, old_end)
            if old_spot >= 0:
                pending += (spot, end, old_spot, old_end), (start, spot, old_start, old_spot)
                continue
        start = new.rfind(b"\n", 0, start) - reach
        start = new.rfind(b"\n", 0, start) + 1 if start > 0 else 0
        end = new.find(b"\n", (new.find(b"\n", end) + 1 or len(new)) + REACH) + 1 or len(new)
        if regions and start <= regions[-1][1]:
            start = regions.pop()[0]
        regions.append((start, end))
    return regions


def _shared_spot(new: bytes, start: int, end: int, old: bytes, old_start: int, old_end: int) -> tuple[int, int]:
    """Return a place near the middle of a stretch of `new`, and where `old` has the same bytes, or else -1."""
    middle = (start + end) >> 1
    one, other = old_start + middle - start, old_end - end + middle  # counted from either end
    low, high = max(min(one, other) - _DRIFT_BYTES, old_start), min(max(one, other) + 2 * _DRIFT_BYTES, old_end)
    for offset in _PROBE_OFFSETS:  # A probe may fall on a changed line.
        spot = middle + offset
        spot = new.find(b"\n", spot, spot + _PRECISION) + 1 or spot  # The start of a line is its most telling part.
        if (old_spot := old.find(new[spot : spot + _PROBE_BYTES], low, high)) >= 0:
            break
        low, high = old_start, old_end
    return spot, old_spot


def bare_lines(data: bytes) -> list[bytes]:
    """Split into lines that compare equal whatever their indentation, line ending or byte order mark."""
    return list(map(bytes.strip, data.removeprefix(_UTF8_MARK).split(b"\n")))


def lines_among(lines: set[bytes], contents: Iterable[Content]) -> set[bytes]:
    """Return those of some `bare_lines` that any of the contents has."""
    found: set[bytes] = set()
    for content in contents if lines else ():
        for piece in pieces(content):
            found |= lines.intersection(bare_lines(piece.data))
    return found
