"""Running the matcher over a unit, and keeping the matches that are new."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gate.core.matching.matcher import Found, Matcher, Stretch
from gate.core.matching.spans import line_end, line_start, to_bytes, to_text
from gate.core.scan.content import BYTE_ORDER_MARKS, Piece, as_utf8, loaded, pieces
from gate.core.scan.novelty import bare_lines, changed_regions, lines_among
from gate.core.scan.units import FileChange, Unit
from gate.hookspecs import Match, Where

_CONTEXT_BYTES = 1024
_MOST_QUEUED_BYTES = 4 << 20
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
    """Searches units in batches: `add` some, then take their `matches`."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._reach = lru_cache(1 << 16)(matcher.reach)
        self._identities: dict[str, list[Match]] = {}
        self._stretches: list[Stretch] = []
        self._sources: list[tuple[Unit, FileChange | None, int, bytes]] = []
        """For each stretch: its unit and file, its buffer's first line, and any transcoded form of that buffer."""
        self._queued_bytes = 0
        self._found: dict[Unit, dict[FileChange | None, list[Match]]] = {}

    def add_texts(self, unit: Unit) -> None:
        for where, text in unit.texts:
            if where != "identity":
                data = to_bytes(text)
                self._stretches.append((data, 0, len(data), where, None, b""))
                self._sources.append((unit, None, 1, b""))
            elif matches := self._in_identity(text):
                self._found.setdefault(unit, {}).setdefault(None, []).extend(matches)

    def add_path(self, unit: Unit, change: FileChange) -> None:
        data = to_bytes(change.path.removeprefix(change.container or ""))  # An archive's own path comes on its own.
        self._stretches.append((data, 0, len(data), "path", None, b""))
        self._sources.append((unit, change, 1, b""))

    def add_content(self, unit: Unit, change: FileChange) -> None:
        new, old = change.new, change.old[0] if change.old else b""
        if type(new) is not bytes or type(old) is not bytes:
            new, old = loaded(new), loaded(old)
            old = old if isinstance(old, bytes) else b""
        if not isinstance(new, bytes):
            for piece in pieces(new):
                self._add_version((unit, change, piece.first_line, b""), piece.data, b"", change.path)
        elif new.startswith(BYTE_ORDER_MARKS):
            self._add_version((unit, change, 1, b""), text := as_utf8(new), as_utf8(old), change.path)
            # A byte order mark says nothing of what was appended later, so the bytes are searched as they are too.
            self._add_version((unit, change, 1, text), new, old, change.path)
        else:
            self._add_version((unit, change, 1, b""), new, old, change.path)

    def matches(self) -> dict[Unit, list[Match]]:
        """Return the new matches of the units added since the last call."""
        self._search()
        found, self._found = self._found, {}
        return {
            unit: [match for change, matches in by_file.items() for match in _new_only(matches, change)]
            for unit, by_file in found.items()
        }

    def _add_version(self, source: tuple[Unit, FileChange, int, bytes], new: bytes, old: bytes, path: str) -> None:
        for start, end in changed_regions(new, old, self._reach(path)):
            self._stretches.append((new, start, end, "content", path, old))
            self._sources.append(source)
        self._queued_bytes += len(new)
        if self._queued_bytes > _MOST_QUEUED_BYTES:
            self._search()

    def _search(self) -> None:
        stretches, sources = self._stretches, self._sources
        self._stretches, self._sources, self._queued_bytes = [], [], 0
        for index, found in self._matcher.search_all(stretches).items():
            (data, _, _, where, _, _), (unit, change, first_line, transcoded) = stretches[index], sources[index]
            self._found.setdefault(unit, {}).setdefault(change, []).extend(
                match
                for match in _matches(found, Piece(data, first_line), where, change)
                if not (transcoded and match.encoding == "utf-16" and to_bytes(match.value) in transcoded)
            )

    def _in_identity(self, text: str) -> list[Match]:
        if text not in self._identities:  # A few people make most commits.
            data = to_bytes(text)
            self._identities[text] = list(
                _matches(self._matcher.search(data, "identity"), Piece(data), "identity", None)
            )
        return self._identities[text]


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


def _new_only(matches: list[Match], change: FileChange | None) -> list[Match]:
    if change is None:
        return matches
    known = lines_among({line for match in matches for line in match.origin.lines}, change.old)
    kept: dict[object, Match] = {}
    for match in matches:
        if lines := match.origin.lines if match.where == "path" else match.origin.lines - known:
            origin = match.origin._replace(lines=lines)
            # Pieces overlap, so a match can come twice.
            kept.setdefault(
                (match.pattern, match.text, match.line or match.origin.start), match._replace(origin=origin)
            )
    return list(kept.values())
