"""What `Host.rehearse` takes and gives. Import it from here: `gate.hookspecs` leaves it out, to keep hooks quick."""

from collections.abc import Sequence
from typing import NamedTuple

from gate.hookspecs.commands import Command
from gate.hookspecs.verdicts import Tier, Verdict


class Scene(NamedTuple):
    """Where a line was run, and by whom."""

    directory: str
    """An absolute path. If it is gone, an empty repository stands in for it."""
    branch: str = ""
    """What was checked out there. If it is not known, today's branch counts."""
    worker: bool = False
    prompts: bool = True
    """Whether a prompt would have reached a person."""


class Ruling(NamedTuple):
    decision: Tier
    rule: str
    steps: Sequence[tuple[Command, Verdict | None]]
    """Each command of the line, not redacted, with its own verdict. A harmless one has none."""
    problems: Sequence[str]
    """What is wrong with the config or the plugins, safe to print."""
