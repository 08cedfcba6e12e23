"""Scanning a push: all that it sends, less what the remote is known to have."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gate.core.git import ask_remote
from gate.core.git.repository import Repository
from gate.core.scan.results import Outcome
from gate.core.scan.run import Scan
from gate.core.scan.sources.commits import commit_jobs
from gate.core.scan.sources.refs import name_job, tip_jobs
from gate.core.scan.units import Job
from gate.core.session import Session


class Update(NamedTuple):
    """One ref that a push creates or moves."""

    name: str | None
    """The ref's name at the remote."""
    new: str
    old: str | None = None
    """What the remote has there. None if it has no such ref, or has not said."""


def scan_push(session: Session, scan: Scan, updates: Sequence[Update]) -> Outcome:
    """Scan a push to the session's target.

    Asking the remote what else it has takes a round trip, so that waits until it matters: for a new ref, whose whole
    history would otherwise count, and before anything is reported or put before a reviewer.
    """
    repository = session.require_repository()
    known = {update.old for update in updates if update.old}
    if all(update.old for update in updates):
        outcome = scan.find(update_jobs(repository, updates, known))
        if not (outcome.results or outcome.errors or scan.reviewers):
            return outcome
    url = session.target.url
    refs = ask_remote.advertised_refs(repository, url) if url else {}
    if url and refs:
        known.update(refs.values())
        branches = {commit for name, commit in refs.items() if name.startswith("refs/heads/")}
        if branches - ask_remote.present_locally(repository, branches):
            known.update(ask_remote.confirmed_tracking_commits(repository, url))
    jobs = update_jobs(repository, updates, known, refs or ())
    outcome = scan.find(jobs)
    if refs is None and outcome.status:
        session.say("the remote would not say what it has without a prompt, so some of this may be there already.")
    scan.review(jobs, outcome)
    return outcome


def update_jobs(
    repository: Repository, updates: Sequence[Update], known: set[str], known_names: Collection[str] = ()
) -> list[Job]:
    """Return jobs for what the updates bring that cannot be reached from the `known` objects."""
    revisions = [*(update.new for update in updates), *(f"^{object_id}" for object_id in known)]
    # The remote may have objects that this repository lacks. A missing tip is still an error, in `tip_jobs`.
    query = ("rev-list", "--ignore-missing", "--missing=allow-any", "--stdin")
    commits = repository.git(*query, stdin="\n".join([*revisions, ""]).encode()).decode().split()
    names = [name for name, _, old in updates if name and not old and name not in known_names]
    tips = [(update.new, update.name) for update in updates]
    return [name_job(names), *tip_jobs(repository, tips, known.union(commits)), *commit_jobs(repository, commits)]
