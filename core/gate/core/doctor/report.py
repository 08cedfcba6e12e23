"""The doctor's findings, and how they are printed."""

import json
import sys
import time
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gate.core.console import count, paint
from gate.hookspecs.health import State

_COLOURS = {"ok": "green", "skipped": "dim", "warning": "yellow", "failed": "red"}
_HEADINGS = {"setup": "Config and plugins", "git": "Git hooks"}


class Row(NamedTuple):
    subject: str
    state: State
    message: str
    fix: str = ""
    fired: float | None = None
    """For a hook, when it last ran, or 0 if it never has."""


def write_json(layers: dict[str, list[Row]], protecting: bool) -> None:
    checks = [
        {
            "layer": layer,
            "subject": row.subject,
            "state": row.state,
            "message": row.message,
            "fix": row.fix or None,
            "last_fired": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(row.fired)) if row.fired else None,
        }
        for layer, rows in layers.items()
        for row in rows
    ]
    print(json.dumps({"version": 1, "ok": protecting, "checks": checks}, indent=2))


def write_text(layers: dict[str, list[Row]], protecting: bool) -> None:
    states: list[str] = []
    for layer, rows in filter(lambda item: item[1], layers.items()):
        print(paint(sys.stdout, _HEADINGS.get(layer, layer.capitalize()), "bold"))
        for _, alike in groupby(rows, key=lambda row: (row.state, row.message, row.fix)):
            _write_together(group := list(alike))
            states.append(group[0].state)
        print()
    headline = ("every layer that was tried is protecting", "green") if protecting else ("not protected", "red")
    tally = [count(states.count(state), noun) for state, noun in (("failed", "failure"), ("warning", "warning"))]
    print(f"gate: {paint(sys.stdout, headline[0], 'bold', headline[1])}. {', '.join(tally)}.")


def _write_together(rows: Sequence[Row]) -> None:
    _, state, message, fix, _ = rows[0]
    subjects = ", ".join(dict.fromkeys(row.subject for row in rows))
    print(f"  {paint(sys.stdout, f'{state:<7}', _COLOURS[state])}  {subjects}: {message}")
    if times := [row.fired for row in rows if row.fired is not None]:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(max(times))) if max(times) else "never"
        print(paint(sys.stdout, f"{'':11}last fired: {when}", "dim"))
    if fix:
        print(f"{'':11}fix: {fix}")
