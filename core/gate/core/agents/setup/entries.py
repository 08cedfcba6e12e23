"""gate's entries in the JSON that an agent keeps its hooks in."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from gate.core.agents import TIMEOUT_SECONDS
from gate.core.agents.messages import Json
from gate.core.agents.setup import launcher
from gate.hookspecs import GateError


class Layout(NamedTuple):
    guarding: tuple[str, ...]
    """The events that come before a call. The first is the one that sees shell commands."""
    observing: tuple[str, ...]
    handler: Json
    """Every handler's fields, less its command."""
    closed: Json | None = None
    """More fields, which make the agent refuse a call if a guarding handler fails."""
    grouped: bool = True
    """Whether handlers lie in groups. The files in which they do not have a `version`."""
    command_field: str = "command"


_COMMAND = {"type": "command", "timeout": TIMEOUT_SECONDS}
LAYOUTS = {
    "claude": Layout(
        ("PreToolUse",),
        ("SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure"),
        _COMMAND,
        {"onFailure": "block"},
    ),
    "codex": Layout(("PreToolUse", "PermissionRequest"), ("SessionStart", "UserPromptSubmit", "PostToolUse"), _COMMAND),
    "gemini": Layout(
        ("BeforeTool",),
        ("SessionStart", "BeforeAgent", "AfterTool"),
        {"name": "gate", "type": "command", "timeout": TIMEOUT_SECONDS * 1000},
    ),
    "cursor": Layout(
        ("beforeShellExecution", "preToolUse"),
        ("sessionStart", "beforeSubmitPrompt", "postToolUse", "postToolUseFailure"),
        {"timeout": TIMEOUT_SECONDS},
        {"failClosed": True},
        grouped=False,
    ),
    "copilot": Layout(
        ("preToolUse",),
        ("sessionStart", "userPromptSubmitted", "postToolUse", "postToolUseFailure"),
        {"type": "command", "timeoutSec": TIMEOUT_SECONDS},
        grouped=False,
        command_field="bash",
    ),
}
# Cursor reports a shell command to both of its events, and once is enough.
_MATCHERS = {("cursor", "preToolUse"): "Read|Grep|Write|Edit|Replace|Patch|Delete"}


def commands(document: Json, agent: str) -> Iterator[tuple[str, str]]:
    """Yield each event that runs gate, with the command."""
    for event, entries in _events(document).items():
        for entry in entries if isinstance(entries, list) else ():
            for handler in handlers(entry):
                if is_gates(handler, agent):
                    yield event, handler[LAYOUTS[agent].command_field]


def limits(document: Json, agent: str) -> Iterator[str]:
    """Yield the fields that keep a guarding entry of gate's from seeing, or from stopping, some calls."""
    layout = LAYOUTS[agent]
    for event in layout.guarding:
        entries = _events(document).get(event)
        for entry in entries if isinstance(entries, list) else ():
            for fields in (entry | handler for handler in handlers(entry) if is_gates(handler, agent)):
                if fields.get("matcher") not in (None, "", "*", ".*", _MATCHERS.get((agent, event))):
                    yield "matcher"
                yield from (name for name in ("if", "async", "asyncRewake") if fields.get(name))


def added(document: Json, agent: str, program: str | None) -> Json:
    """Return the document with gate's entries as they should be. One that is already right keeps its place."""
    layout, document = LAYOUTS[agent], deepcopy(document)
    if not layout.grouped:
        document.setdefault("version", 1)
    document["hooks"] = events = _events(document)
    for event in (*layout.guarding, *layout.observing):
        if not isinstance(entries := events.get(event, []), list):
            raise GateError(f"hooks.{event} is not a list")
        wanted, others = _entry(agent, event, program), _others(entries, agent)
        if [entry for entry in entries if entry not in others] != [wanted]:
            events[event] = [*others, wanted]
    return document


def removed(document: Json, agent: str) -> Json:
    """Return the document without gate's entries, and without what only held them."""
    document = deepcopy(document)
    events = _events(document)
    for event in dict(commands(document, agent)):
        events[event] = _others(events[event], agent)
        if not events[event]:
            del events[event]
        if not events:
            del document["hooks"]
    return document


def _entry(agent: str, event: str, program: str | None) -> Json:
    layout = LAYOUTS[agent]
    guards = event in layout.guarding
    handler = {**layout.handler, layout.command_field: launcher.command(agent, program, guards=guards)}
    if guards and layout.closed:
        handler |= layout.closed
    if matcher := _MATCHERS.get((agent, event)):
        handler["matcher"] = matcher
    return {"hooks": [handler]} if layout.grouped else handler


def _events(document: Json) -> Json:
    if not isinstance(events := document.get("hooks", {}), dict):
        raise GateError("hooks is not an object")
    return events


def handlers(entry: Any) -> list[Any]:
    return entry["hooks"] if isinstance(entry, dict) and isinstance(entry.get("hooks"), list) else [entry]


def is_gates(handler: Any, agent: str) -> bool:
    return isinstance(handler, dict) and launcher.is_gates(handler.get(LAYOUTS[agent].command_field), agent)


def _others(entries: list[Any], agent: str) -> list[Any]:
    """Return entries without gate's handlers. A group that gate shares with others keeps them."""
    others = []
    for entry in entries:
        rest = [handler for handler in handlers(entry) if not is_gates(handler, agent)]
        if rest == handlers(entry):
            others.append(entry)
        elif rest:
            others.append(entry | {"hooks": rest})
    return others
