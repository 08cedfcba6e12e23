"""Delivering an agent's events as a hook does, and reading back the log."""

import json
import sys

DELIVER = (
    sys.executable,
    "-c",
    """
import json, sys
from gate.core.plugins.events import deliver
from gate.core.session import Session
from gate.hookspecs.events import Event
for fields in json.load(sys.stdin):
    print(*deliver(Session(), Event(**fields)), sep="\\n")
""",
)


def event(repo, command="", **fields):
    base = {"kind": "decision", "agent": "claude", "session": "one", "directory": str(repo.path), "command": command}
    return base | ({} if "kind" in fields else {"verdict": "allow"}) | fields


def deliver(repo, *events, **options):
    return repo.run(*DELIVER, stdin=json.dumps(events), check=True, **options)


def logged(repo, *args):
    return [json.loads(line) for line in repo.gate("log", "--json", *args, check=True).stdout.splitlines()]


def log_file(sandbox):
    return sandbox.home / ".local/state/gate/tracking/audit.jsonl"
