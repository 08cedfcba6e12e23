"""The pre-push hook."""

import os
import sys

from gate.core.report.output import report
from gate.core.scan.push import Update, scan_push
from gate.core.scan.run import Scan
from gate.core.session import Session
from gate.core.targets import target_of
from gate.hookspecs import GateError
lazy from gate.core.commands.branch_rules import refuses_push


def pre_push(session: Session, args: list[str]) -> int:
    """Judge the push that git describes: the remote's name and URL as arguments, and a line for each ref on stdin."""
    if len(args) != 2:
        raise GateError("pre-push takes two arguments, the remote's name and URL, and git's list of refs on stdin.")
    lines = os.fsdecode(sys.stdin.buffer.read())
    updates = parse_updates(lines)
    if session.config.values["branch_rules"] and refuses_push(session, lines):
        return 1
    return judge_push(session, args[1], updates)


def judge_push(session: Session, url: str, updates: list[Update]) -> int:
    if not updates:
        return 0
    session.target = target_of(session, url, refresh=True)
    return report(session, scan_push(session, Scan(session), updates), verdict="push refused")


def parse_updates(lines: str) -> list[Update]:
    """Return the refs that are created or moved. A deletion sends nothing."""
    updates = []
    for line in filter(None, lines.split("\n")):
        fields = line.rsplit(" ", 3)  # The first is the source as it was typed, which may hold spaces.
        if len(fields) != 4 or len(fields[1]) not in (40, 64):
            raise GateError("pre-push was given something other than git's list of refs on stdin.")
        _, new, name, old = fields
        if new.strip("0"):
            updates.append(Update(name, new, old if old.strip("0") else None))
    return updates
