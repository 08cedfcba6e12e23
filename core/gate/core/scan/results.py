"""What a scan ends with."""

from typing import NamedTuple

from gate.hookspecs import Where

CORE = "core"
"""Stands for the plugin in what gate finds itself: content that it could not read."""


class Result(NamedTuple):
    """A finding, with all that gate adds to it. Until it is redacted, any of its texts may hold a secret."""

    plugin: str
    rule: str
    where: Where
    commit: str | None
    path: str | None
    line: int | None
    message: str
    fix: str | None
    member: str | None
    """The path inside the archive at `path`. `line` then counts in that member."""
    ref: str | None
    hint: bool
    guessable: bool
    value: str | None
    subject: str
    """What the fingerprint is made from: the value, or else the path and the line's text."""
    allow_comment: bytes | None
    """The line, if it carries an allow comment."""
    fingerprint: str = ""

    def __repr__(self) -> str:
        return f"<Result {self.rule}>"


class Outcome:
    """Everything from one scan, or from a share of one."""

    def __init__(self) -> None:
        self.results: list[Result] = []
        self.errors: list[str] = []
        self.commits = 0
        self.files = 0
        self.bytes = 0
        self.allowed = 0

    def fail(self, cause: str) -> None:
        if cause not in self.errors:
            self.errors.append(cause)

    def add(self, other: Outcome) -> None:
        self.results += other.results
        for cause in other.errors:
            self.fail(cause)
        self.commits += other.commits
        self.files += other.files
        self.bytes += other.bytes

    @property
    def findings(self) -> list[Result]:
        return [result for result in self.results if not result.hint]

    @property
    def hints(self) -> list[Result]:
        return [result for result in self.results if result.hint]

    @property
    def status(self) -> int:
        return 2 if self.errors else 1 if self.findings else 0
