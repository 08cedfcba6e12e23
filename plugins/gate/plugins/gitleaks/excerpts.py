"""What a commit adds, cut into the pieces that gitleaks is given."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from gate.hookspecs import Change, Commit, Where

_CONTEXT_LINES = 4
"""A replaced key keeps its first and last lines, and some rules want a word from a nearby line."""
PIECE_BYTES = 80_000
"""What starts later than this in an excerpt is the next one's."""
_OVERLAP_BYTES = 16_000
"""gitleaks cuts a file every 100,000 bytes, even inside a secret. Pieces stay below that, and overlap."""


class Excerpt(NamedTuple):
    where: Where
    path: str | None
    data: bytes
    first_line: int
    new_lines: Container[int] | None
    """None if all are new."""


def excerpts(commit: Commit) -> Iterator[Excerpt]:
    for text in commit.texts:
        yield from _pieces(text.where, None, text.text)
    for change in commit.changes:
        if change.status == "added":
            yield from _pieces("path", change.path, change.path)
        yield from _of_content(change)


def _of_content(change: Change) -> Iterator[Excerpt]:
    if not (added := [line.number for line in change.added_lines()]):
        return
    data, text, new_lines = change.data, change.text, frozenset(added)
    lines = text.split("\n")
    for first, last in _hunks(added):
        yield from _pieces("content", change.path, "\n".join(lines[first - 1 : last]), first, new_lines)
    if len(text) <= (len(data) + 1) // 2:  # Many binary formats start as UTF-16 does, and go on in ASCII.
        yield from _pieces("content", change.path, data.decode("ascii", "replace"))


def _hunks(added: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and last line of each stretch of added lines, with its context."""
    first = added[0]
    for number, following in zip(added, [*added[1:], None], strict=True):
        if following is None or following - number > 2 * _CONTEXT_LINES + 1:
            yield max(first - _CONTEXT_LINES, 1), number + _CONTEXT_LINES
            first = following or 0


def _pieces(
    where: Where, path: str | None, text: str, line: int = 1, new_lines: Container[int] | None = None
) -> Iterator[Excerpt]:
    # Most rules want a space or a quote after the secret, and in a binary file there is neither.
    data = text.replace("\0", " ").replace("\ufffd", " ").encode(errors="replace")
    for start in range(0, len(data), PIECE_BYTES):
        yield Excerpt(where, path, data[start : start + PIECE_BYTES + _OVERLAP_BYTES], line, new_lines)
        line += data.count(b"\n", start, start + PIECE_BYTES)
