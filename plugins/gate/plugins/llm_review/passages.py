"""A diff as lines for a model to read, in chunks of a given size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gate.hookspecs import Commit, Diff, Where

SMALLEST_CHUNK = 300
_LONGEST_HEADING = 80
_LINE_OVERHEAD = 8
"""A line's number, its mark and its ending."""
_OVERLAP = 120
_HEADINGS = {"message": "commit message", "tag": "tag message", "ref": "branch or tag name", "path": "name of a file"}


class Passage(NamedTuple):
    """A line that is about to be sent, or a part of a long one."""

    text: str
    where: Where
    path: str | None = None
    line: int | None = None
    commit: str | None = None
    hinted: bool = False

    @property
    def heading(self) -> str:
        return _HEADINGS.get(self.where) or f"file {_tail(self.path or '', _LONGEST_HEADING)}"


def passages(diff: Diff) -> Iterator[Passage]:
    """Yield all that is new, but for binary files and the names of authors."""
    hints = {(hint.commit, hint.where, hint.path, hint.line) for hint in diff.hints}
    for commit in diff.commits():
        for where, path, line, text in _lines(commit):
            if text := " ".join(text.split()):
                yield Passage(text, where, path, line, commit.id, (commit.id, where, path, line) in hints)


def _lines(commit: Commit) -> Iterator[tuple[Where, str | None, int | None, str]]:
    for where, text in commit.texts:
        if where != "identity":
            for number, line in enumerate(text.split("\n"), 1):
                yield where, None, None if where == "ref" else number, line
    for change in commit.changes:
        if change.status == "added":
            yield "path", change.path, None, change.path
        # One stray zero byte does not make a text binary, and neither does an old encoding.
        if not ("\0" in (text := change.text) and "\ufffd" in text):
            yield from (("content", change.path, number, line) for number, line in change.added_lines())


def chunks(lines: Iterable[Passage], size: int) -> Iterator[list[Passage]]:
    """Yield runs that take at most `size` bytes in a prompt. Each repeats a short last line of the one before."""
    chunk: list[Passage] = []
    used = 0
    for part in (part for line in lines for part in _parts(line, size - _cost(line._replace(text=""), None))):
        if used + _cost(part, chunk[-1] if chunk else None) > size:
            yield chunk
            last = chunk[-1]
            used = _cost(last, None)
            fits = len(last.text) <= _OVERLAP and used + _cost(part, last) <= size
            chunk, used = ([last], used) if fits else ([], 0)
        used += _cost(part, chunk[-1] if chunk else None)
        chunk.append(part)
    if chunk:
        yield chunk


def _parts(line: Passage, size: int) -> Iterator[Passage]:
    data = line.text.encode(errors="replace")
    overlap = min(_OVERLAP, size // 4)
    for start in range(0, max(len(data) - overlap, 1), size - overlap):
        yield line._replace(text=data[start : start + size].decode(errors="ignore"))


def _cost(line: Passage, previous: Passage | None) -> int:
    heading = 0 if previous and previous.heading == line.heading else len(line.heading.encode()) + _LINE_OVERHEAD
    return heading + len(line.text.encode(errors="replace")) + _LINE_OVERHEAD


def _tail(text: str, size: int) -> str:
    return " ".join(text.split()).encode(errors="replace")[-size:].decode(errors="ignore")
