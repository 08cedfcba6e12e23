"""Asking a remote what it has. Tracking refs are no proof: after `remote set-url` they describe another remote."""

from gate.core.git.process import NEVER_PROMPT, GitError
from gate.core.git.repository import Repository

TIMEOUT_SECONDS = 10


def advertised_refs(repository: Repository, url: str) -> dict[str, str] | None:
    """Return the object id of each ref at a URL, or None if it will not say without a prompt."""
    output = _ask(repository, url, "ls-remote", "--refs")
    return None if output is None else {name: object_id for object_id, name in (line.split("\t") for line in output)}


def present_locally(repository: Repository, commits: set[str]) -> set[str]:
    query = ("rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin")
    return set(repository.git(*query, stdin="".join(f"{commit}\n" for commit in commits).encode()).decode().split())


def confirmed_tracking_commits(repository: Repository, url: str) -> list[str]:
    """Return commits under the tracking refs that the remote at a URL says it has. Nothing is downloaded.

    This finds the common history when the remote's branches have moved on to commits that were never fetched.
    """
    if not repository.git("for-each-ref", "--count=1", "refs/remotes"):
        return []
    return _ask(repository, url, "fetch", "--negotiate-only", "--negotiation-tip=refs/remotes/*") or []


def _ask(repository: Repository, url: str, *command: str) -> list[str] | None:
    # The URL has been through insteadOf already. The longest rule wins, so this one stops a second rewrite.
    git = repository.start(*command, "--", url, config={f"url.{url}.insteadOf": url}, env=NEVER_PROMPT, detached=True)
    try:
        return git.output(timeout=TIMEOUT_SECONDS).decode(errors="surrogateescape").split("\n")[:-1]
    except GitError:
        return None
