"""Asking a remote what it has. Tracking refs are no proof: after `remote set-url` they describe another remote."""

import os
from typing import NamedTuple

from gate.core.git.process import NEVER_PROMPT, GitError
from gate.core.git.repository import Repository

TIMEOUT_SECONDS = 10
_STAND_IN = "gate-asks-this-remote:"


class Holdings(NamedTuple):
    names: set[str]
    """Its refs."""
    objects: set[str]
    """Objects that it has, with all that they lead to. This repository may lack some."""


def holdings(repository: Repository, url: str) -> Holdings | None:
    """Return what the remote at a URL has, or None if it will not say without a prompt. Nothing is downloaded."""
    if (lines := _ask(repository, url, "ls-remote")) is None:
        return None
    refs = {name: object_id for object_id, _, name in (line.partition("\t") for line in lines)}
    objects = set(refs.values())
    branches = {commit for name, commit in refs.items() if name.startswith("refs/heads/")}
    if branches and branches - _present_locally(repository, branches):
        objects.update(_confirmed_tracking_commits(repository, url))
    return Holdings(set(refs), objects)


def _present_locally(repository: Repository, commits: set[str]) -> set[str]:
    query = ("rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin")
    return set(repository.git(*query, stdin="".join(f"{commit}\n" for commit in commits).encode()).decode().split())


def _confirmed_tracking_commits(repository: Repository, url: str) -> list[str]:
    """Return commits under the tracking refs that the remote says it has.

    This finds the common history when the remote's branches have moved on to commits that were never fetched.
    """
    if not repository.git("for-each-ref", "--count=1", "refs/remotes"):
        return []
    options = ("--negotiate-only", "--negotiation-tip=refs/remotes/*", "--no-recurse-submodules")
    return _ask(repository, url, "fetch", *options) or []


def _ask(repository: Repository, url: str, *command: str) -> list[str] | None:
    # The URL has been through insteadOf already. git rewrites only once, so as the result of a rule it stays as it is.
    config = {f"url.{url}.insteadOf": _STAND_IN, "protocol.version": "2"}
    git = repository.start(*command, _STAND_IN, config=config, env=NEVER_PROMPT, detached=True)
    try:
        return os.fsdecode(git.output(timeout=TIMEOUT_SECONDS)).split("\n")[:-1]
    except GitError:
        return None
