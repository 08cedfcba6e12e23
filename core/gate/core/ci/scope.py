"""Turning an event into the commits to scan and the revision whose policy counts."""

from contextlib import suppress
from typing import NamedTuple

from gate.core.ci.events import Event
from gate.core.git.process import NEVER_PROMPT, GitError
from gate.core.git.repository import Repository
from gate.core.scan.push import Update
from gate.hookspecs import GateError

_FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules", "origin")
_FETCH_SECONDS = 120
_DEEPEN = "Check out the whole history: fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab."


class Scope(NamedTuple):
    update: Update
    known: set[str]
    """Commits whose history is not this event's doing."""
    policy: str | None
    """The revision to take policy from. None if there is no earlier one, so that policy can only tighten."""


def scope_of(repository: Repository, event: Event, head: str) -> Scope:
    _require(repository, head)
    if event.base:
        _require(repository, event.base)
        # Or a branch that forks from an old commit would be judged by that day's policy.
        tip = (event.base_branch and repository.resolve(f"refs/remotes/origin/{event.base_branch}")) or event.base
        return Scope(Update(event.ref, head), {event.base}, tip)
    # After a force push no ref leads to it. If it has gone, more is scanned.
    before = event.before if event.before and _obtain(repository, event.before) else None
    if event.ref == f"refs/heads/{event.default_branch}":
        base = before
        policy = before if event.pushed else head
    else:  # Not the branch's own last commit, or one push could loosen the judge of the next.
        base = policy = repository.resolve(f"refs/remotes/origin/{event.default_branch}")
    known = set(filter(None, (before, base)))
    if repository.shallow and not known:
        raise GateError(f"this checkout is too shallow to judge. {_DEEPEN}")
    return Scope(Update(event.ref, _tag_on(repository, event.ref, head) or head, event.before), known, policy)


def _tag_on(repository: Repository, ref: str, head: str) -> str | None:
    """Return the tag that a ref names, whose message is pushed too. GitLab gives only the commit behind it."""
    leads_there = ref.startswith("refs/tags/") and repository.resolve(f"{ref}^{{}}") == head
    return repository.resolve(ref) if leads_there else None


def _require(repository: Repository, object_id: str) -> None:
    if not _obtain(repository, object_id):
        cause = "is too shallow to judge" if repository.shallow else "cannot be judged"
        raise GateError(f"this checkout {cause}: it lacks commit {object_id[:10]}. {_DEEPEN}")


def _obtain(repository: Repository, object_id: str) -> bool:
    """Return whether an object is here, after asking `origin` for it if need be."""
    if not repository.resolve(f"{object_id}^{{object}}") and not repository.shallow:
        with suppress(GitError):
            repository.start(*_FETCH, object_id, env=NEVER_PROMPT, detached=True).output(timeout=_FETCH_SECONDS)
    return bool(repository.resolve(f"{object_id}^{{object}}"))
