"""One repository: where it is, and how it is configured."""

import os
from functools import cached_property
from typing import Any

from gate.core.git.process import Git, GitError


class NotARepositoryError(GitError):
    """The directory is outside any repository."""


def probe(cwd: str | None) -> tuple[Git, Git]:
    """Start git on the questions that a `Repository` begins with."""
    query = ("--is-shallow-repository", "--is-inside-work-tree", "--show-cdup", "--git-common-dir")
    return Git("rev-parse", *query, cwd=cwd, env={"LC_ALL": "C"}), Git("config", "--list", "-z", cwd=cwd)


class Repository:
    """The repository that git finds from a directory."""

    def __init__(self, cwd: str | None = None, started: tuple[Git, Git] | None = None) -> None:
        self.cwd = cwd
        layout, settings = started or probe(cwd)
        try:
            shallow, in_work_tree, rest = os.fsdecode(layout.output())[:-1].split("\n", 2)
        except GitError as error:
            settings.close()
            if "not a git repository" in str(error):
                raise NotARepositoryError("this is not a git repository.") from None
            raise
        here = os.path.realpath(cwd or ".")
        self.shallow = shallow == "true"
        self.top: str | None = None
        """The top of the work tree, or None in a bare repository."""
        if in_work_tree == "true":
            up, rest = rest.split("\n", 1)
            self.top = os.path.normpath(os.path.join(here, up))
        else:  # Outside its work tree, --show-cdup prints that tree's path if there is one.
            rest = rest.rpartition("\n")[2]
        self.common_dir = os.path.realpath(os.path.join(here, rest))
        """What all worktrees share. It identifies the repository in allowances and trust."""
        self.config: dict[str, list[str]] = {}
        """Every git setting and its values, in order. Sections and names are in lower case."""
        for entry in os.fsdecode(settings.output()).split("\0")[:-1]:
            key, has_value, value = entry.partition("\n")
            self.config.setdefault(key, []).append(value if has_value else "true")

    def start(self, *args: str, **options: Any) -> Git:
        return Git(*args, cwd=self.cwd, **options)

    def git(self, *args: str, stdin: bytes = b"", ok: tuple[int, ...] = (0,)) -> bytes:
        return self.start(*args, stdin=stdin).output(ok=ok)

    def line(self, *args: str) -> str:
        """Return the answer to a one-line query. Exit status 1, git's "there is none", gives an empty one."""
        return os.fsdecode(self.git(*args, ok=(0, 1))).removesuffix("\n")

    def setting(self, key: str) -> str | None:
        return self.config.get(key, [None])[-1]

    @cached_property
    def branch(self) -> str | None:
        """The current branch's short name, or None on a detached HEAD."""
        return self.line("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/") or None

    @cached_property
    def empty_tree(self) -> str:
        return self.line("hash-object", "-t", "tree", "--stdin")

    def resolve(self, revision: str) -> str | None:
        """Return the object id that a revision names, or None."""
        return self.line("rev-parse", "--verify", "--quiet", "--end-of-options", revision) or None
