"""What the inventory lists."""

import os
import re
from typing import Literal, NamedTuple

type Kind = Literal["worktree", "branch", "unpushed", "stash", "dirty", "operation"]


class Leftover(NamedTuple):
    kind: Kind
    name: str
    """A worktree's path, a branch, a stash or an operation."""
    detail: str
    changed: float
    """When it was last worked on."""
    traces: tuple[tuple[str, float], ...]
    """The acts that made it, each a key of `attribution.ACTS` with its time, the most telling first."""
    branch: str = ""
    worktree: str = ""
    files: tuple[tuple[str, float], ...] = ()
    """The files that were changed last, each with its time."""

    @property
    def card(self) -> str | None:
        """The card of a branch `agent/<card>-<slug>`, or of its worktree `.worktrees/<card>-<slug>`."""
        named = re.fullmatch(r"agent/(([A-Z][A-Z0-9]*-\d+|[^-/]+)-.+)", self.branch)
        if not named or (self.kind == "worktree" and not self.name.endswith(f"/.worktrees/{named[1]}")):
            return None
        return named[2]


def modified(path: str) -> float:
    """Return when a file was last changed. For one that is gone, its directory knows."""
    try:
        return os.lstat(path).st_mtime
    except OSError:
        return modified(os.path.dirname(path))


def reflog_times(git_dir: str, ref: str) -> list[float]:
    """Return when a ref was created and moved, as far as a reflog file tells."""
    if not os.path.isfile(path := os.path.join(git_dir, "logs", ref)):
        return []
    with open(path, "rb") as file:
        return [float(time) for time in re.findall(rb"(?m)^[^\t\n]*> (\d+) [+-]\d{4}", file.read())]
