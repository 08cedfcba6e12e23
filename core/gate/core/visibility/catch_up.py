"""The short refresh before a push that finds the map stale."""

import sys
import time
lazy import subprocess

from gate.core.visibility.records import Map
from gate.core.visibility.standing import DAY, is_within
lazy from gate.core.session import Session

WAIT_SECONDS = 3
_RETRY_AFTER_SECONDS = 60 * 60
_GIVE_UP_AFTER_SECONDS = 10 * 60
_PROGRAM = f"import signal; signal.alarm({_GIVE_UP_AFTER_SECONDS}); from gate.core.cli import script; script()"


def catch_up(session: Session, known: Map) -> bool:
    """Refresh a stale map, unless that was tried lately, and return whether it may have changed.

    The refresh is a process of its own. No plugin can then hold up the push, and one with more to list than fits in
    the wait carries on for the next push.
    """
    due = [
        plugin.name
        for plugin in session.plugins.enabled("refresh_visibility")
        if not is_within(known.refreshed.get(plugin.name, 0), DAY)
        and not is_within(known.tried.get(plugin.name, 0), _RETRY_AFTER_SECONDS)
    ]
    if not due:
        return False
    try:
        with known.update() as contents:
            contents.tried.update(dict.fromkeys(due, int(time.time())))
        process = subprocess.Popen(
            # -P keeps the repository's own files off the import path.
            [sys.executable, "-P", "-c", _PROGRAM, "visibility", "refresh", "--", *due],
            cwd=session.cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        failed = process.wait(WAIT_SECONDS) != 0
    except OSError:
        failed = True
    except subprocess.TimeoutExpired:
        session.say("the map of public remotes is still being refreshed, so this push goes by the old one.")
        return True
    if failed:
        session.say("the map of public remotes is stale and could not be refreshed. For why: gate visibility refresh")
    return True
