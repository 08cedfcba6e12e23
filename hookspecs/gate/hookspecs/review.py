"""What `review_diff` reads and reports."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from gate.hookspecs.commits import Commit
from gate.hookspecs.findings import Finding


class Diff(Protocol):
    """Everything that a scan has just passed."""

    @property
    def hints(self) -> Sequence[Finding]:
        """The hints from `scan_commit`, each with its `commit` and `value`."""

    def commits(self) -> Iterator[Commit]:
        """Read the commits again, one at a time."""


class Skipped(NamedTuple):
    """A reviewer's word that it did not look at all, which is not an error."""

    reason: str
