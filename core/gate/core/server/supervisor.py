"""Holding a scan to a time limit from outside it, since a plugin, git or a worker can hang where no signal is heard."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from gate.core.git.process import unnamed_file

# The work reports its status by these exit codes, so that nothing which merely ends the process can pass for "clean".
_EXIT_CODES = {0: 110, 1: 111, 2: 112}
_GRACE_SECONDS = 5
_MOST_OUTPUT_BYTES = 1 << 20


class Ending(NamedTuple):
    status: int | None
    """None if the work did not finish."""
    output: bytes
    timed_out: bool


def supervise(work: Callable[[], int], seconds: int) -> Ending:
    """Run work in a process group of its own, and end that group when the work is done or its time is up.

    Output goes to a file. git waits for whoever holds a hook's pipes, so no descendant may have them.
    """
    output = unnamed_file(b"")
    if not (pid := os.fork()):
        _work(work, output, seconds + _GRACE_SECONDS)
    code = None
    signal.signal(signal.SIGALRM, _time_is_up)
    try:
        with suppress(TimeoutError):
            signal.alarm(seconds)
            code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    finally:
        signal.alarm(0)
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    status = next((status for status, known in _EXIT_CODES.items() if known == code), None)
    return Ending(status, os.pread(output, _MOST_OUTPUT_BYTES, 0), timed_out=code is None)


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError


def _work(work: Callable[[], int], output: int, seconds: int) -> NoReturn:
    code = 1
    try:
        os.setsid()
        signal.alarm(seconds)  # in case the supervisor is killed first
        os.dup2(output, 1)
        os.dup2(output, 2)
        status = work()
        sys.stdout.flush()
        sys.stderr.flush()
        code = _EXIT_CODES[status]
    finally:
        os._exit(code)
