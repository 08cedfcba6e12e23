"""Adding to the log."""

import fcntl
import os
from contextlib import suppress

from gate.hookspecs import GateError, Host
from gate.hookspecs.events import Event
from gate.plugins.tracking.log import records


def log_path(host: Host) -> str:
    return os.path.join(host.state_dir, "audit.jsonl")


def append(event: Event, host: Host) -> None:
    """Log an event. If its texts cannot be redacted, or not in time, the verdict is logged without them."""
    record = records.bare(event)
    try:
        with suppress(GateError):
            record |= records.texts(event, host)
    finally:
        _add_line(records.encode(record), host)


def _add_line(line: bytes, host: Host) -> None:
    """A line that a crash left unfinished is ended first, so that it spoils no other."""
    with open(descriptor := os.open(log_path(host), os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600), "ab") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        size = os.fstat(descriptor).st_size
        torn = size and os.pread(descriptor, 1, size - 1) != b"\n"
        log.write(b"\n" + line if torn else line)
