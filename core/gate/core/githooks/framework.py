"""gate as a hook of the pre-commit framework, which describes the work in `PRE_COMMIT_*` variables."""

import os
import shlex

from gate.core.git.repository import Repository
from gate.core.git.revisions import Revisions
from gate.core.githooks import committing, whole_push
from gate.core.githooks.pushing import judge_push
from gate.core.install.liveness import pre_push_is_live
from gate.core.report.output import report
from gate.core.scan.push import Update
from gate.core.scan.run import Scan
from gate.core.scan.sources.files import file_jobs
from gate.core.scan.sources.refs import range_jobs
from gate.core.scan.units import Job
from gate.core.session import Session
from gate.hookspecs import GateError


def pre_commit(session: Session, files: list[str]) -> int:
    """Judge a commit. Outside one, judge what `pre-commit run` was asked about: a range, or files."""
    repository = session.require_repository()
    if revisions := _range():
        return _judge(session, range_jobs(repository, Revisions(repository, revisions)))
    if "GIT_INDEX_FILE" in os.environ or _are_just_staged(repository, files):  # git sets it for a commit's hooks.
        return committing.pre_commit(session, [])
    return _judge(session, file_jobs(repository, files))


def pre_push(session: Session, _args: list[str]) -> int:
    """Judge a push, of which the framework tells one ref."""
    repository = session.require_repository()
    if not (url := os.environ.get("PRE_COMMIT_REMOTE_URL")):  # `pre-commit run --hook-stage pre-push`
        return _judge(session, range_jobs(repository, Revisions(repository, _range() or "HEAD --not --remotes")))
    # A first push comes without a range.
    tip = repository.resolve(os.environ.get("PRE_COMMIT_TO_REF") or os.environ["PRE_COMMIT_LOCAL_BRANCH"])
    if tip is None:
        raise GateError("pre-commit named a ref to push that does not exist.")
    # Its FROM_REF can come from tracking refs, which are no proof of what the remote has.
    told = Update(os.environ["PRE_COMMIT_REMOTE_BRANCH"], tip)
    complete = pre_push_is_live(repository)
    if not complete:
        session.say(
            "pre-commit runs no hook for a tag or branch on commits already pushed. To cover those: gate install"
        )
    if (updates := whole_push.replayed(repository)) is not None:
        return judge_push(session, url, list(dict.fromkeys([told, *updates])))
    if (status := judge_push(session, url, [told])) or complete:
        return status
    status = judge_push(session, url, whole_push.every_ref(repository))
    if status:
        session.say(
            "pre-commit tells gate about one ref of a push, and the others could not be worked out, so every local"
            " branch and tag was scanned. To have only what you push scanned, run: gate install"
        )
    return status


def _judge(session: Session, jobs: list[Job]) -> int:
    return report(session, Scan(session).find(jobs))


def _range() -> str | None:
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    return shlex.quote(f"{start}..{end}") if start and end else None


def _are_just_staged(repository: Repository, files: list[str]) -> bool:
    """Whether these are the files of a plain `pre-commit run`, which sets unstaged changes aside first."""
    staged, unstaged = (
        set(os.fsdecode(repository.git("diff", "--name-only", "--no-ext-diff", "-z", *options)).split("\0"))
        for options in (["--cached"], [])
    )
    return set(files) <= staged - unstaged
