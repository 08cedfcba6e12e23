"""`gate hook AGENT`: read one payload, decide, answer, and tell the plugins.

It exits 0 with an answer, or 2 with a message for a call that cannot be read, which every agent then refuses.
"""

import json
import os
import re
import signal
import sys
import time
from importlib import import_module
from typing import NoReturn

from gate.core import console
from gate.core.agents import AGENTS, PROBE_SESSION, TIMEOUT_SECONDS, is_declared_worker
from gate.core.agents.messages import Adapter, Json, Reply, Report, as_object
from gate.core.agents.tools import Action, UnreadableCallError, action_of
from gate.core.failures import describe
from gate.core.plugins.events import deliver
from gate.core.session import Session
from gate.hookspecs import GateError, decode
from gate.hookspecs.events import Event

_MOST_BYTES = 64 << 20
_SECONDS_TO_DECIDE = TIMEOUT_SECONDS - 15
_DEADLINE = time.monotonic() + TIMEOUT_SECONDS - 5
"""Plugins get whatever time is left, since the first record may have to wait for the patterns to be compiled."""


class _OutOfTime(BaseException):
    """Not an `Exception`, so that no plugin's error boundary takes it for that plugin's failure and carries on."""


def run(session: Session, agent: str) -> int:
    adapter: Adapter = import_module(f"{__package__}.adapters.{agent}")
    if not (report := adapter.read(_payload(agent))):
        return 0
    signal.signal(signal.SIGALRM, _time_is_up)
    reply, action, unreadable = Reply(), None, None
    try:
        action = action_of(report.event.tool, report.arguments)
    except UnreadableCallError as error:
        unreadable = error
    event = _completed(report.event, action)
    session.cwd = _nearest_directory(event.directory)
    if event.kind == "decision":
        if unreadable:
            _observe(session, event._replace(verdict="deny", rule="unreadable-call"))
            raise GateError(f"the call was blocked, because this {event.tool} call has no {unreadable} to check.")
        if action:
            reply, rule = _decide(session, report, action)
            event = event._replace(verdict=reply.verdict, rule=rule)
    if (event.kind != "decision" or event.rule) and not report.repeat:
        reply = reply._replace(context="\n".join(_observe(session, event)))
    if answer := adapter.answer(report, reply):
        print(json.dumps(answer))
    return 0


def _payload(agent: str) -> Json:
    if len(data := sys.stdin.buffer.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        while sys.stdin.buffer.read(1 << 20):  # The installed command takes unread input to mean that gate never ran.
            pass
        raise GateError(f"the call was blocked, because it is over {_MOST_BYTES >> 20} MiB. Split it up.")
    if not (payload := as_object(decode(data))):
        raise GateError(f"the call was blocked, because the hook was not given {AGENTS[agent]}'s JSON as its input.")
    return payload


def _completed(event: Event, action: Action | None) -> Event:
    action = action or Action()
    return event._replace(
        directory=os.path.abspath(os.path.join(event.directory, os.path.expanduser(action.directory))),
        worker=event.worker or is_declared_worker(),
        command=action.command or "",
        paths=action.changed or action.reads,
        writes=bool(action.changed),
    )


def _nearest_directory(path: str) -> str:
    """A session can outlive its directory, as when a worktree is removed."""
    while not os.path.isdir(path):
        path = os.path.dirname(path)
    return path


def _decide(session: Session, report: Report, action: Action) -> tuple[Reply, str]:
    """Return the reply and its rule. If gate itself fails, only git and gh are refused, so that it can be repaired."""
    try:
        signal.alarm(_SECONDS_TO_DECIDE)
        from gate.core.agents.guard import decide
        from gate.core.commands.judging import Caller

        decision = decide(
            session, action, Caller(report.subagent or is_declared_worker(), report.prompts, report.read_only)
        )
    except (Exception, _OutOfTime) as error:
        cause = "it took too long" if isinstance(error, _OutOfTime) else describe(error)
        notice = session.redactor.redact(f"gate could not check this call: {cause}")
        guarded = re.search(r"(?<![\w.-])(?:git|gh)(?![\w./+-])", action.command or "")
        reason = f"{notice}. git and gh are refused until gate works again. Tell the person."
        return Reply("deny" if guarded else "defer", reason, notice), "not-checked"
    finally:
        signal.alarm(0)
    if not decision:
        return Reply(), ""
    notice = ""
    if decision.problems:
        notice = f"gate allows nothing unasked until this is repaired: {' '.join(decision.problems)}"
        print(notice, file=sys.stderr)  # Not every agent's answer has a place for it.
    return Reply(decision.verdict, f"gate ({decision.rule}): {decision.reason}", notice), decision.rule


def _observe(session: Session, event: Event) -> list[str]:
    try:
        signal.alarm(max(int(_DEADLINE - time.monotonic()), 1))
        return [] if event.session == PROBE_SESSION else deliver(session, event)
    except _OutOfTime:
        console.note(f"the plugins took too long over this {event.kind}, so it may not be recorded.")
        return []
    finally:
        signal.alarm(0)


def _time_is_up(*_: object) -> NoReturn:
    raise _OutOfTime
