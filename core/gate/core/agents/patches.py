"""The patch format of Codex's `apply_patch`, which Copilot, Cursor and OpenCode use too."""

import re
from collections.abc import Iterator

from gate.core.agents.tools import Action, Edit, UnreadableCallError, Write

_HEADER = re.compile(r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File:(.*)\n?")
_MOVE = re.compile(r"\s*\*\*\* Move to:(.*)\n?")


def read_patch(text: str) -> Action:
    text = text.replace("\r\n", "\n")
    if not (headers := list(_HEADER.finditer(text))):
        raise UnreadableCallError("patch that names a file")
    writes, removes = [], []
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        verb, path = header[1], header[2].strip()
        body = text[header.end() : following.start() if following else None]
        if verb == "Delete":
            removes.append(path)
        if move := _MOVE.match(body):
            writes.append(Write(move[1].strip(), edits=tuple(_hunks(body)), moved_from=path))
            removes.append(path)
        elif verb == "Add":
            writes.append(Write(path, "".join(hunk.new for hunk in _hunks(body))))
        elif hunks := tuple(_hunks(body)):
            writes.append(Write(path, edits=hunks))
    moved = tuple(write.moved_from for write in writes if write.moved_from)  # Under another name, it could be read.
    return Action(reads=moved, writes=tuple(writes), removes=tuple(removes))


def _hunks(body: str) -> Iterator[Edit]:
    for hunk in re.split(r"(?m)^@@.*\n?", body):
        lines = [line for line in hunk.removesuffix("\n").split("\n") if not line.startswith("*** ")]
        old = "".join(f"{line[1:]}\n" for line in lines if line[:1] in ("", " ", "-"))
        new = "".join(f"{line[1:] if line[:1] in ' +' else line}\n" for line in lines if not line.startswith("-"))
        if old != new:
            yield Edit(old, new)
