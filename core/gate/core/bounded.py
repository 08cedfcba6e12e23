"""Running a program that may hang, or ask a question that nobody will answer."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gate.hookspecs import decode


class Ran(NamedTuple):
    status: int | None
    """None if it took too long."""
    output: str
    errors: str


def run_within(seconds: int, argv: Sequence[str], cwd: str | None, env: Mapping[str, str], stdin: bytes = b"") -> Ran:
    """Run a program without a terminal. If its time runs out, end it and all that it has started."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        argv, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    ) as child:
        try:
            output, errors = child.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            return Ran(None, "", f"no answer in {seconds} s")
        finally:
            if child.returncode is None:
                with suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
    return Ran(child.returncode, decode(output), decode(errors))
