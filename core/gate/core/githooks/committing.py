"""The pre-commit and commit-msg hooks: an early word, while a leak is still easy to take out."""

import os
import re

from gate.core.git.repository import Repository
from gate.core.matching.spans import to_text
from gate.core.report.output import report
from gate.core.scan.run import Scan
from gate.core.scan.sources.index import index_job
from gate.core.scan.units import Job, Unit
from gate.core.session import Session
from gate.hookspecs import GateError, Text

_SCISSORS = rb"(?m)^\S+ -{24} >8 -{24}\r?$"


def pre_commit(session: Session, _args: list[str]) -> int:
    return _judge(session, index_job(session.require_repository()))


def commit_msg(session: Session, args: list[str]) -> int:
    if len(args) != 1:
        raise GateError("commit-msg takes one argument: the file that holds the message.")
    with open(args[0], "rb") as file:
        message = _as_committed(session.require_repository(), file.read())
    status = _judge(session, Job.of(Unit(texts=[Text("message", to_text(message))])))
    if status:
        session.say(f"your message is still in {args[0]}. To edit it: git commit --edit --file {args[0]}")
    return status


def _judge(session: Session, job: Job) -> int:
    outcome = Scan(session).find([job])
    if session.config.values["pre_commit"] == "remind" and not outcome.errors:
        report(session, outcome, verdict="reminder: the push will be refused")
        return 0
    return report(session, outcome, verdict="commit refused")


def _as_committed(repository: Repository, message: bytes) -> bytes:
    """Leave out what git will: the diff below the scissors line and, after an editor, the comments."""
    if b" >8 " in message:
        message = re.split(_SCISSORS, message, maxsplit=1)[0]
    edited = os.environ.get("GIT_EDITOR") != ":"  # git sets this for its hooks when no editor is used.
    cleanup = repository.setting("commit.cleanup") or "default"
    if cleanup == "strip" or (cleanup == "default" and edited):
        return repository.git("stripspace", "--strip-comments", stdin=message)
    return message
