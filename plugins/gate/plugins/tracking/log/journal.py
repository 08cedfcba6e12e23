"""Adding to the log."""

import fcntl
import os

from gate.hookspecs import Host
from gate.hookspecs.events import Event
from gate.plugins.tracking.log import records


def log_path(host: Host) -> str:
    return os.path.join(host.state_dir, "audit.jsonl")


def append(event: Event, host: Host) -> None:
    """Add a line. One that a crash left unfinished is ended first, so that it spoils no other."""
    line = records.encode(records.of_event(event, host))
    with open(descriptor := os.open(log_path(host), os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600), "ab") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        size = os.fstat(descriptor).st_size
        torn = size and os.pread(descriptor, 1, size - 1) != b"\n"
        log.write(b"\n" + line if torn else line)
