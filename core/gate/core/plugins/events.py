"""Telling plugins what happens in an agent."""

from gate.core.config.layers import Config
from gate.core.failures import describe
from gate.core.plugins.registry import Registry
from gate.hookspecs import GateError
from gate.hookspecs.events import Event
lazy from gate.core.session import Session


def deliver(session: Session, event: Event) -> list[str]:
    """Call each `observe_agent`, and return the redacted lines that they have for a starting session.

    A failure is reported and never raised, so that it cannot change a verdict.
    """
    lines: list[str] = []
    try:
        observers = _plugins(session).enabled("observe_agent")
    except Exception as error:
        session.say(f"no plugin was told of this {event.kind}: {describe(error)}")
        return lines
    for plugin in observers:
        try:
            lines.extend(plugin.call("observe_agent", str, event=event))
        except Exception as error:
            session.say(describe(error))
    return [session.redactor.redact(line) for line in lines] if event.kind == "start" else []


def _plugins(session: Session) -> Registry:
    try:
        return session.plugins
    except GateError, OSError:  # Commands are still judged under a broken config, so they are still observed.
        return session.load_plugins(Config())
