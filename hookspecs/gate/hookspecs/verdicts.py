"""What `classify_command` reports, and what it may ask about the line's surroundings."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from gate.hookspecs.commands import Command, Word

type Tier = Literal["allow", "defer", "ask", "deny"]


class Verdict(NamedTuple):
    """A plugin's opinion of one command."""

    decision: Tier
    """`allow` runs it without a prompt, `defer` leaves it to the agent's own rules, `ask` leaves it to a person."""
    rule: str = ""
    """The id by which a config can re-tier it. Without one, it is the plugin's name."""
    reason: str = ""
    """Why, in a sentence. gate redacts it."""
    instead: str = ""
    """The safe alternative. Without one, a refusal says to hand the command to the person."""
    mutates: bool = False
    """Whether the command changes a repository or a forge, which a worker may not."""


class Rule(NamedTuple):
    """A row of a plugin's table of rules. The rule reference is made from these."""

    id: str
    decision: Tier
    reason: str
    example: str
    """A command that it fires on."""
    cousin: str = ""
    """The nearest command that is not stopped."""
    instead: str = ""
    """The safe alternative, with commands in backticks."""
    recover: str = ""
    """What to do if the command has run after all."""
    mutates: bool = False

    def verdict(self, detail: str = "") -> Verdict:
        return Verdict(self.decision, self.id, f"{self.reason} {detail}".rstrip(), self.instead, self.mutates)


class Checkout(Protocol):
    """A repository as seen from one directory, before the line runs."""

    @property
    def top(self) -> str | None:
        """The top of the work tree, or None in a bare repository."""

    @property
    def common_dir(self) -> str:
        """The git directory that all worktrees share."""

    @property
    def branch(self) -> str | None:
        """The current branch, or None on a detached HEAD."""

    @property
    def config(self) -> Mapping[str, Sequence[str]]:
        """Every git setting and its values, in order. Sections and names are in lower case."""

    @property
    def pre_push_is_live(self) -> bool:
        """Whether a push from this worktree is sure to pass through gate's scan."""

    def query(self, *args: str) -> str | None:
        """Run a git command that only reads, and return its output, or None if it fails."""


class Context(Hashable, Protocol):
    """The `context` argument of `classify_command`. Facts are looked up on first use, and kept."""

    @property
    def cwd(self) -> str:
        """Where the line starts."""

    @property
    def worker(self) -> bool:
        """Whether the line comes from a sub-agent, or from a session with `GATE_WORKER` set."""

    @property
    def own_directories(self) -> Sequence[str]:
        """Where gate keeps its config, its state and its caches, in that order."""

    def checkout(self, directory: str | None) -> Checkout | None:
        """Return the repository that git finds from a directory. None if there is none, or no such directory."""

    def is_protected(self, branch: str, directory: str | None = None) -> bool:
        """Whether the policy here, or that of the repository in `directory`, protects a branch."""

    def classify(self, script: Sequence[Word], parent: Command, cwd: str | None) -> Sequence[Verdict]:
        """Judge what a command runs in turn: one word of shell, as for `git rebase --exec`, or several as an argv."""
