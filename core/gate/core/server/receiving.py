"""The pre-receive hook."""

import os
import sys

from gate.core.server.supervisor import supervise
from gate.core.session import Session
from gate.hookspecs import GateError
lazy from gate.core.server.judging import judge

TIME_LIMIT_SECONDS = 120
REFUSED = "push refused by the server"
CANARY = f"gatecanary{0x5CA1AB1E}"
"""A term that every server blocks. It is computed so that this file can be pushed."""
_SHOWN_IN_GITLABS_UI = b"GL-HOOK-ERR: "


def pre_receive(session: Session, args: list[str]) -> int:
    """Judge the push that git describes on stdin, a line for each ref."""
    if args:
        raise GateError("pre-receive takes no arguments, only git's list of refs on stdin.")
    status, output, timed_out = supervise(lambda: _judge(session), TIME_LIMIT_SECONDS)
    if status is None:
        cause = f"took more than {TIME_LIMIT_SECONDS} s. Push fewer commits at a time" if timed_out else "crashed"
        output += f"gate: {REFUSED}. The scan {cause}. If it happens again, tell an administrator.\n".encode()
    prefix = _SHOWN_IN_GITLABS_UI if status != 0 and os.environ.get("GL_PROTOCOL") == "web" else b""
    sys.stderr.buffer.write(b"".join(prefix + line + b"\n" for line in output.splitlines() if line or not prefix))
    return 2 if status is None else status


def _judge(session: Session) -> int:
    os.environ["GATE_TERMS"] = f"{os.environ.get('GATE_TERMS', '')}\n{CANARY}"
    return judge(session, os.fsdecode(sys.stdin.buffer.read()), REFUSED)
