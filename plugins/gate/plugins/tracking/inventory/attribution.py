"""Which session made a leftover: the one that, in that repository and at that time, ran a command that makes such."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from gate.hookspecs import Host
from gate.plugins.tracking.inventory.layout import upwards
from gate.plugins.tracking.inventory.leftovers import Leftover
from gate.plugins.tracking.inventory.sweep import Stock
from gate.plugins.tracking.inventory.touched import GIT, places_of
from gate.plugins.tracking.log.reading import Log, Query, minute_of
from gate.plugins.tracking.log.records import Record

ACTS = {
    "worktree": r"worktree +add",
    "branch": r"checkout|switch|branch|worktree +add",
    "commit": r"commit|merge|cherry-pick|revert|rebase|am|pull",
    "stash": r"stash(?! +(?:list|show|pop|apply|drop|clear))",
    "operation": r"merge|cherry-pick|revert|rebase|am|pull|bisect",
    "write": None,
}
_COMMANDS = {act: re.compile(rf"{GIT}(?:{verbs})(?![\w-])") for act, verbs in ACTS.items() if verbs}
_SHELL_WRITE = re.compile(r"(?<![2&=-])>(?!&|\s*/dev/)|(?:\b|\\n)(?:tee|touch|cp|mv|rm|mkdir|(?:sed|perl) +-\w*i)\b")
_LEAD_SECONDS = 900
"""How long a command may take to act: a prompt waits, or tests run first."""
_LAG_SECONDS = 2
"""git rounds its times down, and file systems' clocks are coarse."""


class Maker(NamedTuple):
    agent: str
    session: str


class _Call(NamedTuple):
    time: float
    record: Record


class Attribution:
    """The log holds redacted text, so names and paths are compared in that form."""

    def __init__(self, log: Log, stocks: Sequence[Stock], host: Host) -> None:
        self._redact = host.redact
        self._calls: dict[tuple[str, str], list[_Call]] = {}
        owners = {host.redact(place): stock.repository.path for stock in stocks for place in stock.places}
        times = {time for stock in stocks for leftover in stock.leftovers for _, time in leftover.traces}
        for record in log.decisions(Query(), _minutes(times)) if times else ():
            if record["session"] and record["verdict"] != "deny":
                call = _Call(datetime.fromisoformat(record["time"]).timestamp(), record)
                for place in places_of(record):
                    if owner := next(filter(None, map(owners.get, upwards(place))), None):
                        for act in _acts(record):
                            self._calls.setdefault((owner, act), []).append(call)
        for calls in self._calls.values():
            calls.sort(key=_time)

    def makers(self, stock: Stock, leftover: Leftover) -> list[Maker]:
        """Return the sessions that had a hand in a leftover, first the one that made it or last added to it."""
        found: list[_Call] = []
        for act, time in leftover.traces:
            calls = self._calls.get((stock.repository.path, act), [])
            start = bisect_left(calls, time - _LEAD_SECONDS, key=_time)
            end = bisect_right(calls, time + _LAG_SECONDS, key=_time)
            files = {self._redact(path) for path, changed in leftover.files if changed == time and start < end}
            fitting = [call for call in calls[start:end] if self._fits(call.record, act, leftover, files)]
            # A call is logged before it acts, so the last that may have come in time is the likeliest.
            found += [call for call in fitting if call.time < time + 1][-1:] or fitting[:1]
        return list(dict.fromkeys(Maker(call.record["agent"], call.record["session"]) for call in found))

    def _fits(self, record: Record, act: str, leftover: Leftover, files: set[str]) -> bool:
        if record["outcome"] == "failed" and act in ("write", "stash"):
            return False
        if act == "write":
            named = any(_mentions(record["command"], os.path.basename(file)) for file in files)
            return named or any(files.intersection(upwards(path)) for path in record["paths"])
        if act in ("branch", "worktree"):
            name = self._redact(leftover.name if act == "branch" else os.path.basename(leftover.name))
            return _mentions(record["command"], name)
        return True


def _mentions(command: str, name: str) -> bool:
    return name in command and bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", command))


def _acts(record: Record) -> Iterator[str]:
    if record["writes"] or _SHELL_WRITE.search(record["command"]):
        yield "write"
    yield from (act for act, command in _COMMANDS.items() if command.search(record["command"]))


def _minutes(times: set[float]) -> set[bytes]:
    """Return the minutes in which the calls that acted at some times may have been logged."""
    spans = {(int(time - _LEAD_SECONDS) // 60, int(time + _LAG_SECONDS) // 60) for time in times}
    return {minute_of(60 * minute) for minute in {each for first, last in spans for each in range(first, last + 1)}}


def _time(call: _Call) -> float:
    return call.time
