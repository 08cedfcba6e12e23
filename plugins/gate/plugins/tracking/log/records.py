"""The log's format."""

import json
import os
import time
from typing import Any, TypeAlias

from gate.hookspecs import GateError, Host
from gate.hookspecs.events import Event
from gate.plugins.tracking.log.credentials import mask_credentials
from gate.plugins.tracking.words import timestamp

Record: TypeAlias = dict[str, Any]

VERSION = 1
WITHHELD = "(withheld, because it could not be checked for secrets)"
_LONGEST_TEXT = 8192
_MOST_PATHS = 100

# Every record has these keys, in this order, on which `reading` relies for its speed.
BLANK: Record = {
    "version": VERSION,
    "time": "",
    "event": "",
    "agent": "",
    "session": "",
    "worker": False,
    "directory": "",
    "verdict": "",
    "rule": "",
    "call": "",
    "outcome": "",
    "tool": "",
    "command": "",
    "paths": [],
    "writes": False,
}
_TYPES = list(map(type, BLANK.values()))


def of_event(event: Event, host: Host) -> Record:
    def safe(text: str) -> str:
        # The plugins see it first, and whole: a part of a secret would go unrecognised.
        line = mask_credentials(host.redact(text, strict=True))
        return line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}... ({len(line):,} characters)"

    record = BLANK | {"time": timestamp(time.time()), "event": event.kind, "agent": event.agent}
    record |= {"worker": event.worker, "verdict": event.verdict, "writes": event.writes}
    if event.failed is not None:
        record["outcome"] = "failed" if event.failed else "ok"
    if event.kind == "outcome" and event.call:  # The decision with that id has the rest.
        event = event._replace(command="", paths=())
    try:
        directory = os.path.realpath(event.directory)
        return record | {
            "session": safe(event.session),
            "directory": safe(directory),
            "rule": safe(event.rule),
            "call": safe(event.call),
            "tool": safe(event.tool),
            "command": safe(event.command),
            "paths": [safe(os.path.realpath(os.path.join(directory, path))) for path in event.paths[:_MOST_PATHS]],
        }
    except (GateError, OSError, ValueError):
        return record | {"command": WITHHELD}


def encode(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Record | None:
    """Return the record on a line, or None if the line is damaged."""
    try:
        record: Record = json.loads(line.decode())
        if record["version"] > VERSION:
            raise GateError("the log has records from a newer release of gate. Upgrade gate.")
    except (ValueError, KeyError, TypeError):
        return None
    return record if list(map(type, record.values())) == _TYPES and record.keys() == BLANK.keys() else None
