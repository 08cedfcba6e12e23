"""What is rated, and how evidence and a person's word add up."""

from collections.abc import Sequence
from typing import NamedTuple

UNKNOWN = "unknown"
LEVELS = {  # each from best to worst
    "input": ("trusted", "mixed", "adversarial"),
    "runtime": ("microvm", "ci", "container", "sandbox", "host"),
    "egress": ("none", "limited", "open"),
    "credentials": ("none", "scoped", "ambient"),
}


class Evidence(NamedTuple):
    axis: str
    level: str
    id: str
    text: str
    """It names a file or a variable, and never quotes a value."""
    floor: str = ""
    """The best level that a flag can claim in spite of it. Empty if a flag overrules it."""


def level_of(axis: str, evidence: Sequence[Evidence], declared: str | None) -> str:
    """Return the level that is declared, or else seen. What is known to be the worst needs no more knowing."""
    seen = [each for each in evidence if each.axis == axis]
    levels = [declared, *(each.floor for each in seen if each.floor)] if declared else [each.level for each in seen]
    *better, worst = LEVELS[axis]
    return max(levels, key=(*better, UNKNOWN, worst).index, default=UNKNOWN)
