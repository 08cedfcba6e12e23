"""Listing what a range of revisions selects."""

import os
import shlex
from functools import cached_property

from gate.core.git.process import Git
from gate.core.git.repository import Repository
from gate.hookspecs import GateError

# These make rev-list print nothing, or write elsewhere, which would look like an empty range. Whatever else changes
# its output is caught by the output's shape.
_SILENCING = ("--quiet", "--output", "--stdin", "--bisect", "--filter")
_FULL_BUFFER_BYTES = 4096
_HEX = "0123456789abcdef"


class Revisions:
    """Any `git rev-list` arguments, in one string. git starts on them at once, and is waited for only when asked."""

    def __init__(self, repository: Repository, text: str) -> None:
        try:
            args = shlex.split(text)
        except ValueError as error:
            raise GateError(f"--range: {str(error).lower()}.") from None
        if not args:
            raise GateError("--range is empty. Give revisions, such as main..HEAD, HEAD or --all.")
        if silencing := [arg for arg in args if arg.startswith(_SILENCING)]:
            raise GateError(f"--range: {silencing[0]} does not select commits.")
        args += [] if "--" in args else ["--"]  # A misspelt revision must not pass as a path.
        self._commits = repository.start("rev-list", *args)
        self._commits.let_run_ahead()
        revisions = args[: args.index("--")]
        revisions += ["--not"] * (revisions.count("--not") % 2)  # They are given twice: for ids, then for names.
        self._named = repository.start("rev-parse", "--revs-only", *revisions, "--symbolic-full-name", *revisions)

    def are_many(self) -> bool:
        """Tell from git's first output, without waiting for the rest."""
        return len(self._commits.stdout.peek()) >= _FULL_BUFFER_BYTES

    @cached_property
    def commits(self) -> list[str]:
        commits = _lines(self._commits)
        if not all(map(_is_id, commits)):
            raise GateError("--range takes revisions and options that select commits, not options that format them.")
        return commits

    @cached_property
    def ends(self) -> tuple[list[str], list[str]]:
        """The objects that the arguments name: those that they include, and those that they exclude."""
        excluded = (line[1:] for line in self._ids_and_names if line.startswith("^"))
        return list(filter(_is_id, self._ids_and_names)), list(filter(_is_id, excluded))

    @cached_property
    def refs(self) -> list[str]:
        """The full names of the refs that the arguments include."""
        names = self._ids_and_names
        return [name for name in names if name.startswith("refs/") and f"^{name}" not in names]

    @cached_property
    def _ids_and_names(self) -> dict[str, None]:
        return dict.fromkeys(_lines(self._named))


def _lines(git: Git) -> list[str]:
    return os.fsdecode(git.output()).split("\n")[:-1]


def _is_id(text: str) -> bool:
    return len(text) in (40, 64) and not text.strip(_HEX)
