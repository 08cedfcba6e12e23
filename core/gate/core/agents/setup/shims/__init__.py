"""The files that make pi and OpenCode, which have no command hooks, run gate's command."""

import json
import re
from importlib.resources import files

from gate.core.agents import TIMEOUT_SECONDS
from gate.hookspecs import decode

_MARK = "// Written by gate, shim format 1."


def render(agent: str, command: str) -> bytes:
    header = (
        f"{_MARK} To remove it: gate uninstall --agent {agent}\n"
        f"const COMMAND = {json.dumps(command)};\n"
        f"const TIMEOUT_SECONDS = {TIMEOUT_SECONDS};\n"
    )
    parts = (files(__name__).joinpath(name).read_bytes() for name in ("common.js", f"{agent}.js"))
    return b"\n".join((header.encode(), *parts))


def command_of(data: bytes) -> str | None:
    """Return the command that a shim runs, or None if the file is not one of gate's."""
    text = decode(data)
    found = re.search(r'(?m)^const COMMAND = ("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*");\r?$', text)
    return json.loads(found[1], strict=False) if found and text.startswith(_MARK) else None
