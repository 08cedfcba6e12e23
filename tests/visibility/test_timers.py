"""Each scheduler's command, run with the bare environment that the scheduler gives it."""

import configparser
import os
import plistlib
import shlex

import pytest

from support.sandbox import BIN
from support.tools import PROJECT
from support.visibility import states

TIMERS = PROJECT / "contrib/timers"


def systemd(home):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(TIMERS / "gate-visibility.service")
    return ["env", unit["Service"]["Environment"].replace("%h", str(home)), *shlex.split(unit["Service"]["ExecStart"])]


def launchd(home):
    (home / "Library/Logs").mkdir(parents=True)
    return plistlib.loads((TIMERS / "gate.visibility.plist").read_bytes())["ProgramArguments"]


def cron(_home):
    return ["/bin/sh", "-c", (TIMERS / "crontab").read_text().splitlines()[-1].split(maxsplit=5)[5]]


@pytest.mark.parametrize("scheduler", [systemd, launchd, cron])
def test_the_timer_refreshes_the_map(sandbox, github, scheduler):
    url = github.add("a/plans", "private")
    (sandbox.home / ".local/bin").mkdir(parents=True)
    (sandbox.home / ".local/bin/gate").symlink_to(BIN / "gate")
    sandbox.run(*scheduler(sandbox.home), cwd=sandbox.home, env={"PATH": os.defpath}, check=True)
    assert states(sandbox, url) == ["private"]
