"""Scanning what a server has been sent, by the server's own config."""

import re
from collections.abc import Mapping

from gate.core import console
from gate.core.config.policy import Policy
from gate.core.failures import describe
from gate.core.git.repository import Repository
from gate.core.report.output import report
from gate.core.scan.push import Update, update_jobs
from gate.core.scan.results import Outcome
from gate.core.scan.run import Scan
from gate.core.server.hosted import Hosted
from gate.core.session import Session
from gate.hookspecs import GateError, Target

# A forge fills its other refs, such as those of pull requests, from forks and without running any hook.
_JUDGED_REFS = ("refs/heads/", "refs/tags/", "refs/notes/")
_ALLOW = "if this is no leak, an administrator can run, in the server's repository: gate allow"


def judge(session: Session, lines: str, verdict: str) -> int:
    session.policy = Policy(None)  # No file of the repository's has a say.
    session.target = Target(public=True)
    try:
        outcome = _scan(session, _parse(lines))
    except Exception as error:
        outcome = Outcome()
        outcome.fail(describe(error))
    status = report(session, outcome, verdict=verdict, allow=_ALLOW)
    if outcome.errors:
        console.note("nothing was stored. If it happens again, show this to an administrator of the server.")
    return status


def _parse(lines: str) -> dict[str, str]:
    """Return the new id of each ref that is created or moved. The old id is only what the client claims."""
    tips: dict[str, str] = {}
    for line in filter(None, lines.split("\n")):
        if not (fields := re.fullmatch(r"[0-9a-f]{40,64} ([0-9a-f]{40}|[0-9a-f]{64}) (\S+)\r?", line, re.ASCII)):
            raise GateError("pre-receive was given something other than git's list of refs on stdin.")
        if fields[1].strip("0") and tips.setdefault(fields[2], fields[1]) != fields[1]:
            raise GateError("the push moves one ref to two places.")
    return tips


def _scan(session: Session, tips: Mapping[str, str]) -> Outcome:
    if not tips:
        return Outcome()
    repository = session.require_repository()
    held = _held(repository, tips)
    session.hosted = Hosted(session)
    session.target = session.hosted.target()
    scan = Scan(session)
    updates = [Update(name, new, held.get(name)) for name, new in tips.items()]
    jobs = update_jobs(repository, updates, set(held.values()))
    outcome = scan.find(jobs)
    scan.review(jobs, outcome)
    return outcome


def _held(repository: Repository, tips: Mapping[str, str]) -> dict[str, str]:
    """Return the refs whose history is not news: those that only a push can fill, and those being pushed to."""
    patterns = _JUDGED_REFS if all(name.startswith(_JUDGED_REFS) for name in tips) else ()
    lines = repository.line("for-each-ref", "--format=%(objectname) %(refname)", *patterns).split("\n")
    refs = (line.partition(" ") for line in lines)
    return {name: object_id for object_id, _, name in refs if name.startswith(_JUDGED_REFS) or name in tips}
