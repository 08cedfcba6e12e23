"""What an agent reports and what gate replies, whichever agent it is."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from gate.core.text import encodable
from gate.hookspecs import Tier
from gate.hookspecs.events import Event

type Json = dict[str, Any]
type Kind = Literal["start", "prompt", "decision", "outcome"]


class Report(NamedTuple):
    event: Event
    """What the payload's envelope says. The rest comes from `arguments`."""
    arguments: Json
    subagent: bool = False
    prompts: bool = False
    """Whether an `ask` is certain to reach a person."""
    read_only: bool = False
    repeat: bool = False
    """Whether the agent has reported this call before, so that plugins already know of it."""


class Reply(NamedTuple):
    verdict: Tier = "defer"
    reason: str = ""
    notice: str = ""
    """For the person."""
    context: str = ""
    """For the model, when a session starts."""


def text_at(fields: Mapping[str, Any], *names: str) -> str:
    """Return the first of some fields that holds text."""
    return next((value for name in names if isinstance(value := fields.get(name), str) and value), "")


def as_object(value: object) -> Json:
    """Return an object, which some agents send as JSON text. Anything else is empty."""
    if isinstance(text := value, str):
        try:
            value = json.loads(text)
            if "\\u" in text and re.search(r"\\u[dD]", text):
                value = json.loads(encodable(json.dumps(value, ensure_ascii=False)))
        except ValueError, RecursionError:
            return {}
    return value if isinstance(value, dict) else {}


def all_text(value: object) -> str:
    """Return every text in some JSON, one a line."""
    return "\n".join(_texts(value))


def _texts(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        match pending.pop():
            case str(text):
                yield text
            case dict(fields):
                pending += reversed([item for name, item in fields.items() if name != "type"])
            case list(items):
                pending += reversed(items)


def without_blanks(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def common_report(
    agent: str, kind: Kind, payload: Json, *, output: object = None, failed: bool | None = None
) -> Report:
    """Read the envelope that Claude Code began, and that the others vary."""
    roots = payload.get("workspace_roots")
    subagent = bool(payload.get("agent_id") or payload.get("agentId"))
    event = Event(
        kind,
        agent,
        session=text_at(payload, "parentAgentId", "parent_agent_id", "session_id", "sessionId", "conversation_id"),
        directory=(text_at(payload, "cwd") or all_text(roots).partition("\n")[0]).partition("\0")[0],
        worker=subagent,
        call=text_at(payload, "tool_use_id"),
        tool=text_at(payload, "tool_name", "toolName"),
        failed=failed if kind == "outcome" else None,
        text=text_at(payload, "prompt") if kind == "prompt" else all_text(output),
    )
    given = payload.get("tool_input", payload.get("toolArgs"))
    bare = isinstance(given, str) and given.lstrip().startswith("***")  # A patch tool may take plain text.
    return Report(event, {"patch": given} if bare else as_object(given), subagent)
