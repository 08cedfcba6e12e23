"""Scanning a push: all that it sends, less what that remote, or a public one, is known to have."""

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
from gate.core.targets import address_of, published_urls, standing_at


class Update(NamedTuple):
    """One ref that a push creates or moves."""

    name: str | None
    """The ref's name at the remote."""
    new: str
    old: str | None = None
    """What the remote has there. None if it has no such ref, or has not said."""


def scan_push(session: Session, scan: Scan, updates: Sequence[Update]) -> Outcome:
    """Scan a push to the session's target.

    Asking a remote what it has takes a round trip, so that waits until it matters. The target is asked for a new ref,
    whose whole history would otherwise count. It and the remotes that are known to be public are asked before anything
    is reported or put before a reviewer.
    """
    sent = _Sent(session.require_repository(), scan, updates)
    target = [session.target.url] if session.target.url else []
    if not all(update.old for update in updates):
        sent.leave_out_what_is_at(target)
    if sent.needs_a_closer_look():
        sent.leave_out_what_is_at(target)
    if sent.needs_a_closer_look():
        sent.leave_out_what_is_at(published_urls(session))
    jobs, outcome = sent.scanned()
    scan.review(jobs, outcome)
    if outcome.findings:
        _explain(session, scan, outcome, sent.silent)
    return outcome


class _Sent:
    """What a push sends that is new, as far as the remotes have said so far."""

    def __init__(self, repository: Repository, scan: Scan, updates: Sequence[Update]) -> None:
        self._repository, self._scan, self._updates = repository, scan, updates
        self._objects = {update.old for update in updates if update.old}
        self._names: set[str] = set()
        self._asked: set[str] = set()
        self._scanned: tuple[list[Job], Outcome] | None = None
        self.silent: list[str] = []
        """The URLs that gave no answer, or only part of one."""

    def scanned(self) -> tuple[list[Job], Outcome]:
        if self._scanned is None:
            jobs = update_jobs(self._repository, self._updates, self._objects, self._names)
            self._scanned = jobs, self._scan.find(jobs)
        return self._scanned

    def needs_a_closer_look(self) -> bool:
        _, outcome = self.scanned()
        return bool(outcome.results or outcome.errors or (self._scan.reviewers and outcome.bytes))

    def leave_out_what_is_at(self, urls: Sequence[str]) -> None:
        for url in [url for url in urls if url not in self._asked]:
            self._asked.add(url)
            held = ask_remote.holdings(self._repository, url)
            if not (held and held.complete):
                self.silent.append(url)
            if not held:
                continue
            new_names = held.names.intersection(update.name for update in self._updates if not update.old)
            if held.objects - self._objects or new_names - self._names:
                self._objects |= held.objects
                self._names |= new_names
                self._scanned = None


def _explain(session: Session, scan: Scan, outcome: Outcome, silent: Sequence[str]) -> None:
    """Say what the findings rest on, where a person may know better."""
    for url in silent:
        key = address_of(session, url).key
        session.say(f"{key} would not say what it has, in time and without a prompt, so some of this may be there.")
    public_only = {plugin.name for plugin in session.plugins if plugin.enabled and plugin.about.public_only}
    public_only.update(plugin.name for plugin in scan.reviewers)
    if session.target.url and any(finding.plugin in public_only for finding in outcome.findings):
        standing = standing_at(session, session.target.url)
        if standing.public:
            advice = " If it is private, see: gate visibility --help" if standing.state == "unknown" else ""
            session.say(f"{session.target.key} counts as public: {standing.reason}.{advice}")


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
