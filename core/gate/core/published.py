"""What the target's default branch holds already, so that sending it again gives nothing away."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cache

from gate.core.git import ask_remote, remotes
from gate.core.git.process import GitError
from gate.core.git.repository import Repository
from gate.core.matching.spans import to_bytes, to_text
from gate.core.session import Session
lazy from gate.core.targets import key_of

_DEFAULT_BRANCHES = ("HEAD", "main", "master", "trunk")
_last_ancestors: dict[str, str] = {}
"""For a tip, the last commit that was found in its history."""


def published(session: Session, values: Collection[str], before: str | None) -> set[str]:
    """Do `Host.published`.

    A tracking ref is no proof of what the remote has. It is believed only as far as it shares history with the
    commit, since those ancestors are either there or are sent, and scanned, too. For the rest the remote is asked.
    """
    found: set[str] = set()
    repository, url = session.repository, session.target.url
    if not (values and repository and (tip := _default_branch(session, repository, url))):
        return found
    with suppress(GitError):  # What cannot be shown to be published is not.
        if before and (commit := repository.resolve(before)):
            shared = _merge_base(repository, commit, tip)
            if before != "HEAD" and shared == commit:  # A commit cannot vouch for itself, nor a later one for it.
                return _held_by(repository, repository.resolve(f"{commit}^"), values)
            found = _held_by(repository, shared, values)
            if shared == tip:
                return found
        if url and (later := _held_by(repository, tip, set(values) - found)) and _remote_has(repository, url, tip):
            found |= later
    return found


def _merge_base(repository: Repository, commit: str, tip: str) -> str:
    """A history is scanned from new to old. Walking on from the last answer keeps all the walks to its length."""
    for descendant in filter(None, (_last_ancestors.get(tip), tip)):
        if (shared := repository.line("merge-base", commit, descendant)) == commit:
            _last_ancestors[tip] = commit
            break
    return shared


@cache
def _default_branch(session: Session, repository: Repository, url: str | None) -> str | None:
    """Return the commit that the target's default branch was last seen at."""
    if url:
        names = [name for name in remotes.remote_names(repository) if _fetches_from_target(session, repository, name)]
    else:
        names = list(filter(None, [remotes.push_remote(repository)]))
    refs = [f"refs/remotes/{name}/{branch}" for name in names for branch in _DEFAULT_BRANCHES]
    own = ["HEAD"] if repository.top is None else []  # On a server, the repository is itself the target.
    return next(filter(None, map(repository.resolve, refs + own)), None)


def _fetches_from_target(session: Session, repository: Repository, remote: str) -> bool:
    url = repository.config.get(f"remote.{remote}.url", [""])[0]
    return bool(url) and key_of(session, url) == session.target.key


@cache
def _remote_has(repository: Repository, url: str, commit: str) -> bool:
    held = ask_remote.holdings(repository, url)
    return held is not None and commit in held.objects


def _held_by(repository: Repository, commit: str | None, values: Collection[str]) -> set[str]:
    if not (commit and values):
        return set()
    query = ("grep", "--no-color", "--no-recurse-submodules", "-I", "-h", "-i", "-F", "-f", "-", commit, "--", ":/")
    lines = to_text(repository.git(*query, stdin=to_bytes("\n".join(values)), ok=(0, 1))).lower()
    return {value for value in values if _stands_alone(value.lower(), lines)}


def _stands_alone(value: str, text: str) -> bool:
    """Whether a value occurs other than inside a longer word or, if it is a dotted name, a longer such name."""
    joiner = "[.+-]" if "." in value else "-"
    return value in text and bool(re.search(rf"(?<!\w)(?<!\w{joiner}){re.escape(value)}(?!{joiner}?\w)", text))
