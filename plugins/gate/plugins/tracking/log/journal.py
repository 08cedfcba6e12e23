"""Adding to the log without making the agent wait.

Redaction would be a third of a hook's time, so a detached child does it. First the hook leaves a *stub*: a file with
the parts of the record that are gate's own words, locked for as long as the child lives. Readers wait for that lock,
so they see every record whose hook has returned. If the child is killed, the stub is logged in the record's place.
"""

import fcntl
import os
import time
from contextlib import suppress

from gate.hookspecs import Host
from gate.hookspecs.events import Event

_NICENESS = 5
_POLL_SECONDS = 0.005


def log_path(host: Host) -> str:
    return os.path.join(host.state_dir, "audit.jsonl")


def _stubs(host: Host) -> str:
    os.makedirs(path := os.path.join(host.state_dir, "pending"), 0o700, exist_ok=True)
    return path


def record(event: Event, host: Host) -> None:
    """Log an event. The caller waits for a `fork`, and no more."""
    now = time.time_ns()
    os.close(open_log(host))  # The child has nobody to tell if this cannot be written.
    path = os.path.join(_stubs(host), f"{now}-{os.getpid()}")
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb", 0) as stub:
        fcntl.flock(stub, fcntl.LOCK_EX)
        stub.write(f"{now} {event.kind} {event.verdict} {event.agent}".encode())
        if os.fork():
            return
        try:
            _detach()
            from gate.plugins.tracking.log import records

            append(records.encode(records.of_event(event, now, host)), host)
            os.unlink(path)
        finally:
            os._exit(0)


def _detach() -> None:
    """Let go of the agent, which waits until its pipes are closed, and may then kill the hook's process group."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.setsid()
    with suppress(OSError):
        os.nice(_NICENESS)


def open_log(host: Host) -> int:
    return os.open(log_path(host), os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600)


def append(line: bytes, host: Host) -> None:
    """Add a line. One that a crash left unfinished is ended first, so that it spoils no other."""
    with open(descriptor := open_log(host), "ab") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        size = os.fstat(descriptor).st_size
        torn = size and os.pread(descriptor, 1, size - 1) != b"\n"
        log.write(b"\n" + line if torn else line)


def settle(host: Host, seconds: float) -> bool:
    """Wait for the records that are on their way, and return whether all of them came in time."""
    deadline, directory = time.monotonic() + seconds, _stubs(host)
    for name in os.listdir(directory):
        while not _settled(os.path.join(directory, name), host):
            if time.monotonic() > deadline:
                return False
            time.sleep(_POLL_SECONDS)
    return True


def _settled(path: str, host: Host) -> bool:
    from gate.plugins.tracking.log import records

    try:
        with open(path, "r+b") as stub:
            fcntl.flock(stub, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if words := stub.read():  # An empty one is about to be locked, by a hook that has not returned yet.
                os.unlink(path)
                with suppress(ValueError):
                    now, kind, verdict, agent = words.decode().split(" ", 3)
                    append(records.encode(records.withheld(int(now), kind, verdict, agent)), host)
    except BlockingIOError:
        return False
    except FileNotFoundError:
        pass
    return True
