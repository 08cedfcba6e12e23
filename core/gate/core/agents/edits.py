"""What a file holds before and after a write."""

import os

from gate.core.agents.tools import Write
from gate.core.scan.content import MAX_IN_MEMORY
from gate.hookspecs import decode


def versions(write: Write) -> tuple[str, str]:
    """Apply a write in memory, so that its text is read with its neighbours: a value, with the name before it.

    Agents match an edit's old text loosely. One that is not found exactly is read on its own, after the file's end.
    """
    old = _unix(_held_by(write.moved_from or write.path))
    new = old if write.content is None else _unix(write.content)
    for edit in write.edits:
        before, after = _unix(edit.old), _unix(edit.new)
        places = new.count(before) if before else 0
        if places and not edit.everywhere:
            new = new.replace(before, after, 1)
        elif places and places * len(after) <= MAX_IN_MEMORY:
            new = new.replace(before, after)
        else:
            old, new = _extended(old, before), _extended(new, after)
    return old, new


def _held_by(path: str) -> str:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)) or os.path.getsize(path) > MAX_IN_MEMORY:
        return ""
    with open(path, "rb") as file:
        return decode(file.read())


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n")


def _extended(text: str, more: str) -> str:
    return f"{text}\n{more}" if text and more and not text.endswith("\n") else text + more
