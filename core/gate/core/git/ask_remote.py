"""Asking a remote what it has. Tracking refs are no proof: after `remote set-url` they describe another remote."""

import os
from collections.abc import Iterable
from typing import NamedTuple
lazy from tempfile import TemporaryDirectory

from gate.core.git.process import NEVER_PROMPT, GitError
from gate.core.git.repository import Repository

TIMEOUT_SECONDS = 10
_STAND_IN = "gate-asks-this-remote:"
_WALK = ("rev-list", "--ignore-missing", "--missing=allow-any", "--stdin")
_FETCH = ("fetch", "--stdin", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules")


class Holdings(NamedTuple):
    names: set[str]
    """Its refs."""
    objects: set[str]
    """Objects that its refs lead to. This repository may lack some."""
    complete: bool = True
    """False if it has branches whose history could not be fetched."""


def refs_at(repository: Repository, url: str) -> dict[str, str] | None:
    """Return the id of each ref at a URL, or None if the remote will not say without a prompt."""
    try:
        lines = _ask(repository, url, "ls-remote")
    except GitError:
        return None
    return {name: object_id for object_id, _, name in (line.partition("\t") for line in lines)}


def holdings(repository: Repository, url: str) -> Holdings | None:
    """Return what the remote at a URL has, or None if it will not say without a prompt. Nothing here is changed."""
    if (refs := refs_at(repository, url)) is None:
        return None
    objects = set(refs.values())
    branches = {commit for name, commit in refs.items() if name.startswith("refs/heads/")}
    present = repository.git(*_WALK, "--no-walk", stdin=_lines(branches)).decode().split() if branches else ()
    if unfetched := branches.difference(present):
        try:
            objects.update(_shared_history(repository, url, unfetched))
        except GitError, OSError:
            return Holdings(set(refs), objects, complete=False)
    return Holdings(set(refs), objects)


def _shared_history(repository: Repository, url: str, tips: set[str]) -> list[str]:
    """Return the commits at which branches that were never fetched meet this repository's history.

    They are fetched into a temporary directory. Asking only whether the remote has our commits would be cheaper, but
    it says yes to one that was rewritten away, and pushing that would publish it again. There is no filter, for which
    recent git would repack the whole local history.
    """
    with TemporaryDirectory(prefix="gate-", ignore_cleanup_errors=True) as scratch:
        os.mkdir(f"{scratch}/info")
        with open(f"{scratch}/info/alternates", "wb") as file:
            file.write(_lines([os.path.join(repository.common_dir, "objects")]))
        env = {"GIT_OBJECT_DIRECTORY": scratch}
        _ask(repository, url, *_FETCH, stdin=_lines(tips), **env)
        walk = repository.start(*_WALK, "--boundary", "--not", "--all", stdin=_lines(tips), env=env)
        return [line[1:] for line in walk.output().decode().split() if line.startswith("-")]


def _ask(repository: Repository, url: str, *command: str, stdin: bytes = b"", **env: str) -> list[str]:
    # The URL has been through insteadOf already. git rewrites only once, so as the result of a rule it stays as it is.
    config = {f"url.{url}.insteadOf": _STAND_IN, "fetch.writeCommitGraph": "false"}
    git = repository.start(*command, _STAND_IN, stdin=stdin, config=config, env=NEVER_PROMPT | env, detached=True)
    return os.fsdecode(git.output(timeout=TIMEOUT_SECONDS)).split("\n")[:-1]


def _lines(words: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{word}\n" for word in words))
