"""What the leak hooks report."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gate.hookspecs.commits import Where


class Finding(NamedTuple):
    """One thing that should not be sent. gate adds the plugin's name, the commit and the fingerprint."""

    rule: str
    message: str
    """What is wrong, in a sentence that does not quote the matched text."""
    path: str | None = None
    line: int | None = None
    where: Where = "content"
    value: str | None = None
    """The offending text. It is never printed or stored, and with `rule` it makes the fingerprint. Without it, the
    fingerprint comes from the path and the text of the line."""
    guessable: bool = True
    """Whether a dictionary could recover `value` from its hash. If so, the fingerprint is keyed with the user's private
    key. If not, it is the same on every machine, and a team can share it."""
    fix: str | None = None
    """The next safe step."""
    hint: bool = False
    """A hint blocks nothing. It is passed to `review_diff`."""
    commit: str | None = None
    """For `review_diff` only, which sees several commits at once."""
    origin: Any = None
    """Set by `Match.finding`. Not for plugins."""

    def __repr__(self) -> str:
        return f"<Finding {self.rule} in {self.where}, line {self.line}>"


class Later(NamedTuple):
    """A promise of one commit's findings, from a `scan_commit` that would rather work on many commits at once.

    gate reads on, for up to 1,000 commits or 64 MiB, and then calls each promise in the process that made it. So the
    first call can do the work for all of them. What they give, or raise, counts as if `scan_commit` had.
    """

    findings: Callable[[], Iterable[Finding]]
