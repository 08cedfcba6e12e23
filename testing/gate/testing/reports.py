"""What the kit takes and returns. The dictionaries are gate's own JSON reports."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from gate.hookspecs import Tier, Where

type Files = Mapping[str, str | bytes | None]
"""Content by path. None deletes the file."""


@dataclass
class Result:
    """A program that has run."""

    returncode: int
    stdout: str
    stderr: str

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    def report(self) -> Any:
        """Return the JSON that it printed, with its exit `status` and its `output`."""
        assert self.stdout, self.stderr
        return json.loads(self.stdout) | {"status": self.returncode, "output": self.output}


class Found(TypedDict):
    """A finding, as people see it: redacted, and with its fingerprint."""

    plugin: str
    rule: str
    where: Where
    commit: str | None
    path: str | None
    line: int | None
    fingerprint: str
    message: str
    fix: str | None
    member: str | None
    ref: str | None


class Report(TypedDict):
    """The result of `gate scan`."""

    findings: list[Found]
    hints: list[Found]
    errors: list[str]
    allowed: int
    scanned: dict[str, int]
    status: int
    output: str


class Decision(TypedDict):
    """The result of `gate check`."""

    verdict: Tier
    rule: str
    reason: str
    errors: list[str]
    status: int
    output: str


class Remote(TypedDict):
    """A row of `gate visibility show`."""

    remote: str | None
    key: str
    public: bool
    state: Literal["public", "mirrored", "private", "unknown"]
    pinned: bool
    reason: str


def findings_of(report: Report) -> list[Found]:
    """Return the findings of a scan that must be complete."""
    assert report["errors"] == [], report["errors"]
    assert report["status"] == (1 if report["findings"] else 0), report["output"]
    return report["findings"]
