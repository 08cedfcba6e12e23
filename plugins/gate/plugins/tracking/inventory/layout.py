"""Finding repositories and their worktrees, from the files that gitrepository-layout(5) describes."""

import os
from collections.abc import Iterator
from typing import NamedTuple

_NOT_SEARCHED = {"node_modules", "site-packages", "__pycache__", "venv"}
_LONGEST_POINTER = 1 << 14


class Worktree(NamedTuple):
    path: str
    git_dir: str
    linked: bool = False


class Repository(NamedTuple):
    path: str
    """The main worktree, or for a bare repository the same as `common_dir`."""
    common_dir: str

    def worktrees(self) -> list[Worktree]:
        """Return the main worktree, if any, and the linked ones, whose directories may be gone."""
        found = [] if self.path == self.common_dir else [Worktree(self.path, self.common_dir)]
        parent = os.path.join(self.common_dir, "worktrees")
        for name in sorted(os.listdir(parent)) if os.path.isdir(parent) else ():
            if dot_git := _pointer(git_dir := os.path.join(parent, name), "gitdir"):
                found.append(Worktree(os.path.dirname(dot_git), git_dir, linked=True))
        return found


def repository_at(path: str) -> Repository | None:
    """Return the repository that a directory is the top of, or a linked worktree of."""
    git_dir = os.path.join(path, ".git")
    if not os.path.exists(git_dir):
        bare = all(os.path.exists(os.path.join(path, name)) for name in ("HEAD", "objects", "refs"))
        return _repository_of(path) if bare else None
    git_dir = _pointer(path, ".git") or os.path.realpath(git_dir)
    common_dir = _pointer(git_dir, "commondir")
    return _repository_of(common_dir) if common_dir else Repository(path, git_dir)


def _repository_of(common_dir: str) -> Repository:
    parent, name = os.path.split(common_dir)
    return Repository(parent if name == ".git" else common_dir, common_dir)


def repository_around(path: str) -> Repository | None:
    return next(filter(None, map(repository_at, upwards(path))), None)


def upwards(path: str) -> Iterator[str]:
    """Yield an absolute path, and then each directory above it but the root."""
    while path.startswith("/") and path.strip("/"):
        yield path
        path = os.path.dirname(path)


def repositories_under(root: str) -> Iterator[Repository]:
    """Yield the repository that holds a directory, and those below it. A hidden directory is looked at, not into."""
    if around := repository_around(root):
        yield around
    for path, directories, files in os.walk(root):
        hidden = path != root and os.path.basename(path).startswith(".")
        found = repository_at(path) if ".git" in directories or {".git", "HEAD"} & set(files) else None
        if found:
            yield found
        closed = hidden or (found and found.common_dir == path)
        directories[:] = [] if closed else set(directories) - _NOT_SEARCHED - {".git"}


def read(*parts: str) -> str:
    """Return the start of one of git's small files, or nothing."""
    if not os.path.isfile(path := os.path.join(*parts)):
        return ""
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read(_LONGEST_POINTER)).rstrip("\r\n")
    except OSError:
        return ""


def _pointer(directory: str, name: str) -> str:
    target = read(directory, name).removeprefix("gitdir: ").partition("\0")[0]
    return target and os.path.realpath(os.path.join(directory, target))
