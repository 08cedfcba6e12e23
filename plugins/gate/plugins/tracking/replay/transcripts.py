"""Finding transcripts, and reading the shell calls in one."""

import json
import os
from collections.abc import Iterable, Iterator
from compression import zstd
from typing import IO, NamedTuple

from gate.hookspecs import GateError, decode
from gate.plugins.tracking.replay.calls import Call, Fields, text
from gate.plugins.tracking.replay.claude import Claude
from gate.plugins.tracking.replay.codex import Codex
from gate.plugins.tracking.replay.pi import Pi

# By agent: the variable that moves its home, where that is otherwise, and the directories in it.
HOMES = {
    "claude": ("CLAUDE_CONFIG_DIR", "~/.claude", ("projects",)),
    "codex": ("CODEX_HOME", "~/.codex", ("sessions", "archived_sessions")),
    "pi": ("PI_CODING_AGENT_DIR", "~/.pi/agent", ("sessions",)),
}
_ENDINGS = (".jsonl", ".jsonl.zst")
_LONGEST_LINE = 128 << 20


class Transcript(NamedTuple):
    calls: list[Call]
    damaged: int
    """How many lines are not records."""
    unread: int
    """How many shell calls do not show their command."""
    recognised: bool
    error: str
    """Why it could not be read to its end."""


def home_of(agent: str) -> str:
    variable, default, _ = HOMES[agent]
    return os.path.expanduser(os.environ.get(variable) or default)


def usual_places(agents: Iterable[str]) -> list[str]:
    return [os.path.join(home_of(agent), name) for agent in agents for name in HOMES[agent][2]]


def files_in(place: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise GateError(f"{error.filename} could not be read: {error.strerror}.")

    if not os.path.isdir(place):
        yield os.path.realpath(place)
        return
    for directory, _, names in os.walk(place, onerror=refuse):
        paths = (os.path.join(directory, name) for name in names if name.lower().endswith(_ENDINGS))
        yield from map(os.path.realpath, filter(os.path.isfile, paths))


def read(path: str) -> Transcript:
    """Each record's type tells whose it is, so a transcript may lie anywhere, under any name."""
    readers = [kind(os.path.basename(path).partition(".")[0]) for kind in (Claude, Codex, Pi)]
    by_type = {name: reader for reader in readers for name in reader.types}
    damaged, recognised, error = 0, False, ""
    try:
        with zstd.open(path) if path.lower().endswith(".zst") else open(path, "rb") as file:
            for record in _records(file):
                if record is None:
                    damaged += 1
                elif reader := by_type.get(text(record, "type")):
                    recognised = True
                    reader.read(record)
    except (OSError, EOFError, zstd.ZstdError, GateError) as cause:
        error = f"{path} could not be read: {getattr(cause, 'strerror', None) or cause}"
    calls = [call for reader in readers for call in reader.calls]
    return Transcript(calls, damaged, sum(reader.unread for reader in readers), recognised, error)


def _records(file: IO[bytes] | zstd.ZstdFile) -> Iterator[Fields | None]:
    """Yield each line's record, or None for a damaged line."""
    first = True
    while line := file.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise GateError(f"a line is longer than {_LONGEST_LINE >> 20} MiB")
        wide, first = first and b"\0" in line[:4], False  # In UTF-16, a line does not end where its bytes seem to.
        for each in decode(line + file.read() if wide else line).split("\n"):
            if each.strip():
                yield _record(each)


def _record(line: str) -> Fields | None:
    try:
        record = json.loads(line)
    except ValueError, RecursionError:
        return None
    return record if isinstance(record, dict) else None
