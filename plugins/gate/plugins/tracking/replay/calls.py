"""A shell call as a transcript records it, and what the readers of all formats share.

No agent promises to keep its format, so a value of an unexpected type reads as an empty one.
"""

import os
import re
from typing import Any, NamedTuple

from gate.hookspecs.rehearsal import Scene
from gate.plugins.tracking import periods

type Fields = dict[str, Any]

_SWITCH = re.compile(
    r"(?m)(?:^|[;&] *)git +(?:switch(?: +-[cCq])*|checkout(?: +-q)? +-[bB]|checkout(?= +(?:main|master)(?![^\s;&])))"
    r""" +["']?(\w[\w./-]*)"""
)


class Call(NamedTuple):
    agent: str
    session: str
    id: str
    """What its copies in resumed and forked sessions share. Empty if it has none."""
    time: str
    command: str
    scene: Scene
    prompted: bool | None
    """Whether the person was asked. None if that has to be estimated from the command."""


class Reader:
    """Collects the calls of one transcript, record by record."""

    agent = ""
    types: tuple[str, ...] = ()
    """The values of `type` in the records that it reads."""

    def __init__(self, name: str) -> None:
        self.calls: list[Call] = []
        self.unread = 0
        """How many shell calls did not show their command."""
        self._session = name
        self._directory = os.getcwd()
        self._branches: dict[str, str] = {}

    def read(self, record: Fields) -> None:
        raise NotImplementedError

    def _add(self, record: Fields, call: str, command: str, scene: Scene, prompted: bool | None) -> None:
        """Add a call. Where the transcript names no branch, follow those that the session has switched to."""
        if not command:
            self.unread += 1
            return
        scene = scene._replace(branch=scene.branch or self._branches.get(scene.directory, ""))
        time = periods.parse(text(record, "timestamp"))
        self.calls.append(Call(self.agent, self._session, call, time, command, scene, prompted))
        if "git " in command and (switches := _SWITCH.findall(command)):
            self._branches[scene.directory] = switches[-1]

    def _place(self, path: str) -> str:
        """Return a directory as an absolute path, or the session's if it could not be one."""
        return os.path.normpath(os.path.join(self._directory, path)) if path.isprintable() else self._directory


def text(fields: Fields, key: str) -> str:
    return value if isinstance(value := fields.get(key), str) else ""


def part(fields: Fields, key: str) -> Fields:
    return value if isinstance(value := fields.get(key), dict) else {}


def blocks(record: Fields, kind: str) -> list[Fields]:
    """Return the parts of one type in a record's message."""
    content = part(record, "message").get("content")
    return [it for it in content if isinstance(it, dict) and it.get("type") == kind] if type(content) is list else []
