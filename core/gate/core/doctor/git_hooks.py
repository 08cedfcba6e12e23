"""The commit and push hooks: whether git would run them, and whether they then refuse."""

import os
import re
import shlex
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from gate.core.doctor import causes, firings, samples
from gate.core.doctor.rehearsal import Ending, Rehearsal
from gate.core.doctor.report import Row
from gate.core.git.process import Git, GitError, version
from gate.core.git.repository import Repository
from gate.core.install.hooks import wanted_hooks
from gate.core.install.liveness import is_live, pre_push_is_live
from gate.core.session import Session
from gate.hookspecs.health import Check

_HOOK_RUN_SINCE = (2, 36)
_SEE_ABOVE = "Put right what has failed under config and plugins. If nothing has, run: {install}"
_SKIPS_HOOKS = r"(?i)--no-verify\b|core\.hookspath|\bcommit( +-\S+)* +-[aeqsv]*n"


def check(session: Session) -> Iterator[Row]:
    if not (repository := session.repository):
        yield from _for_new_repositories(session)
    elif repository.setting("core.bare") != "true" or repository.top or pre_push_is_live(repository):
        for row in _hooks(session, repository, "gate install"):
            yield row._replace(fired=firings.last(row.subject, repository.top or repository.common_dir))
        if pre_push_is_live(repository):
            yield from _other_worktrees(repository)
        yield from _aliases(repository)


def _for_new_repositories(session: Session) -> Iterator[Row]:
    with TemporaryDirectory(prefix="gate-doctor-") as directory:
        Git("init", "--quiet", directory).output()
        rows = list(_hooks(session, Repository(directory), "gate install --global"))
    if all(row.message == causes.ABSENT for row in rows):
        fix = "Run gate doctor inside a repository to try its hooks. For every repository: gate install --global"
        yield Row("new repositories", "skipped", "They get no hooks.", fix)
    else:
        yield from (row._replace(subject=f"{row.subject} in a new repository") for row in rows)


def _hooks(session: Session, repository: Repository, install: str) -> Iterator[Row]:
    with TemporaryDirectory(prefix="gate-doctor-") as directory:
        rehearsal = Rehearsal(repository, os.path.realpath(directory))
        for hook in wanted_hooks(session.config.values):
            if not is_live(repository, hook):
                result = _not_live(repository, hook, install)
            elif hook == "pre-push":
                result = _try_pushes(rehearsal)
            elif hook == "pre-rebase" or version() < _HOOK_RUN_SINCE:
                result = Check("skipped", "git would run it. It was not tried.")
            else:
                result = _try_commit(rehearsal, hook, reminds=session.config.values["pre_commit"] == "remind")
            yield Row(hook, result.state, result.message, result.fix.replace("{install}", install))


def _not_live(repository: Repository, hook: str, install: str) -> Check:
    message, fix = causes.why_not_live(repository, hook, install)
    if message != causes.FRAMEWORK_ONLY:
        return Check("failed", message, fix)
    if hook == "pre-push":
        return Check("failed", f"{message} It runs nothing for a tag or branch on commits already pushed.", fix)
    return Check("skipped", f"{message} That was not tried, since it would run your other hooks too.", fix)


def _try_pushes(rehearsal: Rehearsal) -> Check:
    if fault := _fault(rehearsal.push(samples.SECRET), "A push of a made-up secret"):
        return fault
    if (clean := rehearsal.push(samples.HARMLESS)).status != 0:
        return Check("failed", f"It refuses a harmless push: {clean.cause}", _SEE_ABOVE)
    return Check("ok", "It refused a push of a made-up secret to a temporary remote, and passed a harmless one.")


def _try_commit(rehearsal: Rehearsal, hook: str, *, reminds: bool) -> Check:
    ending = rehearsal.commit(hook, samples.SECRET)
    if reminds and ending.status in (0, 1):
        return Check("warning", "It only reminds you of a finding.", "To refuse the commit, set pre_commit: block")
    return _fault(ending, "A made-up secret") or Check("ok", "It refused a made-up secret.")


def _fault(ending: Ending, sent: str) -> Check | None:
    if not ending.stopped or ending.status == 0:
        return Check("failed", f"{sent} got through.", _SEE_ABOVE)
    if ending.status != 1:
        return Check("failed", f"It cannot scan, and so refuses everything: {ending.cause}", _SEE_ABOVE)
    return None


def _other_worktrees(repository: Repository) -> Iterator[Row]:
    for path in re.findall(r"(?m)^worktree (.*)", repository.line("worktree", "list", "--porcelain")):
        try:
            other = Repository(path)
        except GitError:  # It has been deleted.
            continue
        if other.top and other.common_dir == repository.common_dir and not pre_push_is_live(other):
            message, fix = causes.why_not_live(other, "pre-push", f"cd {shlex.quote(path)} && gate install")
            yield Row(f"pre-push in the worktree {path}", "failed", message, fix, firings.last("pre-push", path))


def _aliases(repository: Repository) -> Iterator[Row]:
    for key, values in repository.config.items():
        if key.startswith("alias.") and re.search(_SKIPS_HOOKS, values[-1]):
            where, fix = causes.origin_of(repository, key)
            yield Row(key, "warning", f"This alias, in {where}, skips hooks.", fix)
