"""Which of an agent's files run gate, and with what command."""

from collections.abc import Iterator
from typing import NamedTuple

from gate.core.agents.setup import entries, json_files, shims
from gate.core.agents.setup.places import Scope, hook_files
from gate.core.storage.files import read_if_present
from gate.hookspecs import GateError


class Registration(NamedTuple):
    agent: str
    scope: Scope
    path: str
    command: str | None
    """What the agent runs before a shell command. None if that event is among the `missing`."""
    missing: tuple[str, ...] = ()
    """The events that `gate install` would register, and that this file lacks."""
    limits: tuple[str, ...] = ()
    """See `entries.limits`."""
    edited: bool = False
    """Whether this is a shim that differs from the one that gate would write for its command."""

    @property
    def repair(self) -> str:
        return f"gate install --agent {self.agent}{' --global' if self.scope == 'user' else ''}"


def registrations(agent: str, project: str | None) -> Iterator[Registration]:
    """Yield the user's and a project's. A file that cannot be read has none, and `switches` reports it."""
    seen = set()
    for scope, path in hook_files(agent, project).items():
        try:
            found = None if path in seen else _registration(agent, scope, path, read_if_present(path) or b"")
        except GateError, OSError:
            continue
        seen.add(path)
        if found:
            yield found


def _registration(agent: str, scope: Scope, path: str, data: bytes) -> Registration | None:
    if not (layout := entries.LAYOUTS.get(agent)):
        if not (command := shims.command_of(data)):
            return None
        edited = data.splitlines() != shims.render(agent, command).splitlines()
        return Registration(agent, scope, path, command, edited=edited)
    commands = dict(entries.commands(document := json_files.parse(data), agent))
    limits = tuple(dict.fromkeys(entries.limits(document, agent)))
    missing = tuple(event for event in (*layout.guarding, *layout.observing) if event not in commands)
    return Registration(agent, scope, path, commands.get(layout.guarding[0]), missing, limits) if commands else None
