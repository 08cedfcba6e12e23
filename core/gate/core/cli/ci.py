"""`gate ci`."""

import argparse
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from gate.core.ci import events
from gate.core.ci.scope import scope_of
from gate.core.cli.arguments import Parser
from gate.core.failures import describe
from gate.core.report.machine import sarif_report
from gate.core.report.output import report
from gate.core.scan.push import update_jobs
from gate.core.scan.results import Outcome
from gate.core.scan.run import Scan
from gate.core.session import Session
from gate.core.visibility.address import parse
from gate.hookspecs import Target, decode

_EXAMPLES = """
  gate ci --sarif gate.sarif

It reads the event from GitHub Actions or GitLab CI, takes policy from the base revision, and takes terms from
GATE_TERMS, which holds one a line or names a file.

exit status: 0 clean, 1 findings, 2 could not tell"""
_ALLOW = "if this is no leak, allow its path and rule in the base branch's .gate.yaml. Fingerprint:"


def run(session: Session, args: list[str]) -> int:
    parser = Parser("ci", _EXAMPLES)
    parser.add_argument("--sarif", metavar="FILE", help="also write the report here, as SARIF")
    parser.add_argument(
        "--visibility", choices=("auto", "public", "private"), default="auto", help="by default, as the forge says"
    )
    options = parser.parse_args(args)
    try:
        _load_terms()
        outcome = _scan(session, options)
    except Exception as error:
        outcome = Outcome()
        outcome.fail(describe(error))
    with _as_plain_text():
        status = report(session, outcome, allow=_ALLOW)  # This redacts the outcome.
    if options.sarif:
        if not os.path.isabs(options.sarif) and os.path.islink(options.sarif):  # The checkout's, and to anywhere.
            os.unlink(options.sarif)
        with open(options.sarif, "w") as file:
            json.dump(sarif_report(outcome), file, indent=2)
    return status


@contextmanager
def _as_plain_text() -> Iterator[None]:
    """Keep GitHub's runner from obeying a file's name: it looks for commands in all that a step prints."""
    if not os.environ.get("GITHUB_ACTIONS"):
        yield
        return
    print(f"::stop-commands::{(token := os.urandom(16).hex())}", flush=True)
    try:
        yield
    finally:
        print(f"::{token}::", flush=True)


def _load_terms() -> None:
    """GitLab hands over a variable of several lines as the path of a file."""
    if os.path.isabs(path := os.environ.get("GATE_TERMS", "")) and os.path.isfile(path):
        with open(path, "rb") as file:
            os.environb[b"GATE_TERMS"] = decode(file.read()).encode()


def _scan(session: Session, options: argparse.Namespace) -> Outcome:
    event, repository = events.current(os.environ), session.require_repository()
    public = event.public if options.visibility == "auto" else options.visibility == "public"
    session.target = Target(public=public, url=event.url, key=parse(event.url).key)
    if not event.head:
        return Outcome()
    update, known, session.config_ref = scope_of(repository, event, event.head)
    scan = Scan(session)
    if not os.environ.get("GATE_TERMS", "").strip():
        session.say("GATE_TERMS is empty. A job for a fork, or for an unprotected branch, may get no secrets.")
    jobs = update_jobs(repository, [update], known)
    outcome = scan.find(jobs)
    scan.review(jobs, outcome)
    return outcome
