"""The log's format."""

import json
import os
import time
from typing import Any

from gate.hookspecs import GateError, Host
from gate.hookspecs.events import Event
from gate.plugins.tracking.log.credentials import mask_credentials
from gate.plugins.tracking.words import timestamp

type Record = dict[str, Any]

VERSION = 1
WITHHELD = "(withheld, because it could not be checked for secrets)"
_LONGEST_TEXT = 8192
_LONGEST_READ = 8 * _LONGEST_TEXT  # The agent waits while it is read.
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


def bare(event: Event) -> Record:
    """Return the parts of a record that are gate's own words."""
    outcome = "" if event.failed is None else "failed" if event.failed else "ok"
    fields = {"time": timestamp(time.time()), "event": event.kind, "agent": event.agent, "worker": event.worker}
    return BLANK | fields | {"verdict": event.verdict, "outcome": outcome, "command": WITHHELD, "writes": event.writes}


def texts(event: Event, host: Host) -> Record:
    """Return the other parts, redacted, or raise `GateError`."""

    def safe(text: str) -> str:
        # The plugins see it first, and far beyond what is kept: a part of a secret would go unrecognised.
        line = mask_credentials(host.redact(text[:_LONGEST_READ], strict=True))
        if len(text) > _LONGEST_READ:  # If much of it was masked, the cut is no longer far away.
            return f"{line[:_LONGEST_TEXT] if len(line) > _LONGEST_READ // 2 else ''}... ({len(text):,} characters)"
        return line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}... ({len(line):,} characters)"

    def located(path: str) -> str:
        path = os.path.join(event.directory, os.path.expanduser(path))
        return safe(os.path.realpath(path) if path.isprintable() else path)

    if event.kind == "outcome" and event.call:  # The decision with that id has the rest.
        event = event._replace(command="", paths=())
    return {
        "session": safe(event.session),
        "directory": located("."),
        "rule": safe(event.rule),
        "call": safe(event.call),
        "tool": safe(event.tool),
        "command": safe(event.command),
        "paths": list(map(located, event.paths[:_MOST_PATHS])),
    }


def encode(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Record | None:
    """Return the record on a line, or None if the line is damaged."""
    try:
        record: Record = json.loads(line.decode())
        if record["version"] > VERSION:
            raise GateError("the log has records from a newer release of gate. Upgrade gate.")
    except ValueError, KeyError, TypeError:
        return None
    return record if list(map(type, record.values())) == _TYPES and record.keys() == BLANK.keys() else None
