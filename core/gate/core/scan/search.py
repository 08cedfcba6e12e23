"""Running the matcher over a unit, and keeping the matches that are new."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gate.core.matching.matcher import Found, Matcher
from gate.core.matching.spans import line_end, line_start, to_bytes, to_text
from gate.core.scan.content import BYTE_ORDER_MARKS, Content, Piece, as_utf8, loaded, pieces
from gate.core.scan.novelty import bare_lines, changed_regions, lines_among
from gate.core.scan.units import FileChange
from gate.hookspecs import Match, Text, Where

_CONTEXT_BYTES = 1024
_MULTILINE: tuple[Where, ...] = ("content", "message", "tag")


class Origin(NamedTuple):
    """`Match.origin`."""

    plugin: str
    change: FileChange | None
    lines: frozenset[bytes]
    """The lines that the value lies on, as `bare_lines`. Those that the file had before are left out."""
    start: int
    end: int
    """The value's place in the searched bytes."""


class Search:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._reach = lru_cache(1 << 16)(matcher.reach)
        self._identities: dict[str, list[Match]] = {}

    def in_text(self, text: Text) -> list[Match]:
        if text.where == "identity" and text.text in self._identities:  # A few people make most commits.
            return self._identities[text.text]
        matches = self._in_whole(text.text, text.where, None)
        if text.where == "identity":
            self._identities[text.text] = matches
        return matches

    def in_path(self, change: FileChange) -> list[Match]:
        # An archive's own path has been searched already.
        return self._in_whole(change.path.removeprefix(change.container or ""), "path", change)

    def in_content(self, change: FileChange) -> list[Match]:
        new, old = change.new, change.old[0] if change.old else b""
        if type(new) is bytes and type(old) is bytes and not new.startswith(BYTE_ORDER_MARKS):
            matches = self._in_piece(change, new, old)
        else:
            matches = list(self._in_large_or_wide(change, loaded(new), loaded(old)))
        return _new_only(matches, change) if matches else matches

    def _in_large_or_wide(self, change: FileChange, new: Content, old: Content) -> Iterator[Match]:
        old = old if isinstance(old, bytes) else b""
        if not isinstance(new, bytes):
            for piece in pieces(new):
                yield from self._in_piece(change, piece.data, b"", piece.first_line)
            return
        text = b""
        if new.startswith(BYTE_ORDER_MARKS):
            yield from self._in_piece(change, text := as_utf8(new), as_utf8(old))
        # A byte order mark says nothing of what was appended later, so the bytes are searched as they are too.
        for match in self._in_piece(change, new, old):
            if not (text and match.encoding == "utf-16" and to_bytes(match.value) in text):
                yield match

    def _in_piece(self, change: FileChange, data: bytes, old: bytes, first_line: int = 1) -> list[Match]:
        found = []
        for start, end in changed_regions(data, old, self._reach(change.path)):
            found += self._matcher.search(data, start, end, "content", change.path, old)
        return list(_matches(found, Piece(data, first_line), "content", change)) if found else []

    def _in_whole(self, text: str, where: Where, change: FileChange | None) -> list[Match]:
        data = to_bytes(text)
        found = self._matcher.search(data, 0, len(data), where)
        return list(_matches(found, Piece(data), where, change)) if found else []


def _matches(found: list[Found], piece: Piece, where: Where, change: FileChange | None) -> Iterator[Match]:
    line, counted = piece.first_line, 0
    lines, lines_end = frozenset[bytes](), 0
    for plugin, pattern, data, span, encoding, start, end in sorted(found, key=lambda item: item.start):
        newlines = piece.data.count(b"\n", counted, start)
        line, counted = line + newlines, start
        if newlines or end > lines_end or len(lines) > 1:  # Matches on one long line share one copy of it.
            lines_end = line_end(piece.data, end - 1)
            lines = frozenset(filter(None, bare_lines(piece.data[line_start(piece.data, start) : lines_end])))
        yield Match(
            pattern,
            value=to_text(data[span.value_start : span.value_end]),
            text=to_text(data[span.start : span.end]),
            groups=span.groups,
            before=to_text(data[max(span.start - _CONTEXT_BYTES, 0) : span.start]),
            after=to_text(data[span.end : span.end + _CONTEXT_BYTES]),
            where=where,
            change=change,
            line=line if where in _MULTILINE else None,
            encoding=encoding,
            origin=Origin(plugin, change, lines, start, end),
        )


def _new_only(matches: list[Match], change: FileChange) -> list[Match]:
    known = lines_among({line for match in matches for line in match.origin.lines}, change.old)
    kept: dict[object, Match] = {}
    for match in matches:
        if lines := match.origin.lines - known:
            origin = match.origin._replace(lines=lines)
            # Pieces overlap, so a match can come twice.
            kept.setdefault((match.pattern, match.text, match.line), match._replace(origin=origin))
    return list(kept.values())
