"""`gate hook AGENT`: read one payload, decide, answer, and tell the plugins.

It exits 0 with an answer, or 2 with a message for a call that cannot be read, which every agent then refuses.
"""

import json
import os
import re
import sys
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from gate.core import console
from gate.core.agents import AGENTS, PROBE_SESSION, TIMEOUT_SECONDS, is_declared_worker
from gate.core.agents.messages import Json, Reply, Report, all_text, as_object
from gate.core.agents.tools import Action, UnreadableCallError, action_of
from gate.core.doctor import firings
from gate.core.failures import describe
from gate.core.plugins.events import deliver
from gate.core.session import Session
from gate.hookspecs import GateError, decode
from gate.hookspecs.events import Event
lazy from gate.core.agents.adapters.interface import Adapter
lazy from gate.core.agents.guard import decide
lazy from gate.core.commands.judging import Caller

if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # It starts a millisecond sooner.

_MOST_BYTES = 64 << 20
_SECONDS = TIMEOUT_SECONDS - 10


class _OutOfTime(BaseException):
    """Not an `Exception`, so that no plugin's error boundary takes it for that plugin's failure and carries on."""


def run(session: Session, agent: str) -> int:
    adapter: Adapter = import_module(f"{__package__}.adapters.{agent}")
    if not (report := adapter.read(_payload(agent))):
        return 0
    if report.event.session != PROBE_SESSION:
        firings.record(agent)
    action, unreadable = None, None
    try:
        action = action_of(report.event.tool, report.arguments)
    except UnreadableCallError as error:
        unreadable = error
    event = _completed(report, action)
    session.cwd = _nearest_directory(event.directory)
    if event.kind == "decision" and unreadable:
        _tell_plugins(session, event._replace(verdict="deny", rule="unreadable-call"))
        raise GateError(f"the call was blocked, because this {event.tool} call has no {unreadable} to check.")
    if answer := adapter.answer(report, _reply(session, report._replace(event=event), action)):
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


def _completed(report: Report, action: Action | None) -> Event:
    event, action = report.event, action or Action()
    return event._replace(
        directory=os.path.abspath(os.path.join(event.directory, os.path.expanduser(action.directory))),
        worker=event.worker or is_declared_worker(),
        command=action.command or "",
        paths=action.changed or action.reads,
        writes=bool(action.changed),
        request=all_text(report.arguments) if event.kind == "outcome" else "",
    )


def _nearest_directory(path: str) -> str:
    """A session can outlive its directory, as when a worktree is removed."""
    while not os.path.isdir(path):
        path = os.path.dirname(path)
    return path


def _reply(session: Session, report: Report, action: Action | None) -> Reply:
    event, reply = report.event, None
    signal.signal(signal.SIGALRM, _time_is_up)
    signal.alarm(_SECONDS)
    try:
        if event.kind != "decision":
            return Reply(context="\n".join(_tell_plugins(session, event)))
        reply, rule = _decide(session, report, action) if action else (Reply(), "")
        if rule and not report.repeat:
            _tell_plugins(session, event._replace(verdict=reply.verdict, rule=rule))
        return reply
    except _OutOfTime:
        console.note(cause := f"it took over {_SECONDS} s")
        return reply or (_unchecked(action, cause) if action and event.kind == "decision" else Reply())
    finally:
        signal.alarm(0)


def _decide(session: Session, report: Report, action: Action) -> tuple[Reply, str]:
    """Return the reply, and the rule behind it."""
    if any(words in (action.command or "") for words in ("git add", "git commit", "git push")):
        session.look_ahead()  # These are sure to need the repository.
    try:
        caller = Caller(report.subagent or is_declared_worker(), report.prompts, report.read_only)
        if not (decision := decide(session, action, caller)):
            return Reply(), ""
    except Exception as error:
        session.say(describe(error))
        return _unchecked(action, session.redactor.redact(describe(error))), "not-checked"
    notice = ""
    if decision.problems:
        notice = f"gate allows nothing unasked until this is repaired: {' '.join(decision.problems)}"
        print(notice, file=sys.stderr)  # Not every agent's answer has a place for it.
    return Reply(decision.verdict, f"gate ({decision.rule}): {decision.reason}", notice), decision.rule


def _unchecked(action: Action, cause: str) -> Reply:
    """When gate itself fails it refuses only git and gh, so that the agent can still repair it."""
    notice = f"gate could not check this call: {cause}."
    if re.search(r"(?<![\w.-])(?:git|gh)(?![\w./+-])", action.command or ""):
        return Reply("deny", f"{notice} git and gh are refused until gate works again. Tell the person.", notice)
    return Reply(notice=notice)


def _tell_plugins(session: Session, event: Event) -> list[str]:
    return [] if event.session == PROBE_SESSION else deliver(session, event)


def _time_is_up(*_: object) -> NoReturn:
    raise _OutOfTime
