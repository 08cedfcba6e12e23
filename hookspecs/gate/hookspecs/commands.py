"""What `classify_command` reads and reports."""

from typing import Literal, NamedTuple


class Command(NamedTuple):
    """One simple command of a shell line."""

    program: str
    args: tuple[str, ...]
    cwd: str


class Verdict(NamedTuple):
    """A plugin's opinion of one command."""

    decision: Literal["allow", "defer", "ask", "deny"]
    rule: str
    reason: str
