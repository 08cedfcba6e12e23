"""What each plugin costs in time. It is measured in a new process, into which no plugin has been imported yet."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter

from gate.core.session import Session
from gate.hookspecs import Command, Pattern, Target, Text
lazy from gate.core.plugins.plugin import Plugin

_SAMPLE = "".join(f"def step_{n}(order):  # Returns the total.\n    return order.total * {n}\n" for n in range(100))
_LONGEST_SECONDS = 30


def measure(names: Sequence[str]) -> dict[str, dict[str, float]]:
    """Return each plugin's milliseconds to `load`, for a `commit` and for a `command`. One that fails is left out."""
    command = [sys.executable, "-P", "-m", __name__, *names]
    output = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout
    return dict(map(json.loads, output.splitlines()))  # The last of a plugin's rounds counts.


def _milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return round((perf_counter() - start) * 1000, 1)


def _main(names: Sequence[str]) -> None:
    # Not lazy, or each plugin would be charged for importing these.
    from gate.core.commands.checkouts import Checkouts
    from gate.core.commands.judging import Caller, Judge
    from gate.core.commands.policy import CommandPolicy
    from gate.core.matching.matcher import Matcher
    from gate.core.scan.scanner import Scanner
    from gate.core.scan.units import FileChange, Job, Unit

    session = Session()
    session.target = Target(public=True)
    unit = Unit(texts=[Text("message", "Add the totals")], changes=[FileChange("totals.py", _SAMPLE.encode())])
    Matcher([("", Pattern("", "gate"))])  # All plugins share the cost of loading Hyperscan.

    def cost_of(plugin: Plugin) -> dict[str, float]:
        cost, failures = {"load": _milliseconds(plugin.entry_point.load)}, []
        if "scan_commit" in plugin.hooks:
            made: list[Scanner] = []
            cost["load"] = round(cost["load"] + _milliseconds(lambda: made.append(Scanner(None, [plugin]))), 1)
            cost["commit"] = _milliseconds(lambda: failures.extend(made[0].run(Job.of(unit), lambda: None).errors))
        if "classify_command" in plugin.hooks:
            judge = Judge(os.getcwd(), Caller(), [plugin], CommandPolicy(session.config), Checkouts(session))
            cost["command"] = _milliseconds(lambda: judge.steps([Command("git", ["status"], judge.cwd)]))
            failures += judge.problems
        return {} if failures else cost

    report = os.dup(1)
    os.dup2(2, 1)  # Whatever a plugin prints stays out of the report.
    for plugin in map(session.plugins.named, names):
        for _ in range(2):  # The first round fills the caches.
            if child := os.fork():
                os.waitpid(child, 0)
                continue
            signal.alarm(_LONGEST_SECONDS)
            with suppress(BaseException):
                os.write(report, f"{json.dumps([plugin.name, cost_of(plugin)])}\n".encode())
            os._exit(0)


if __name__ == "__main__":
    _main(sys.argv[1:])
