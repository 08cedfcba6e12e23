"""`gate scan`."""

import argparse

from gate.core.cli.arguments import Parser
from gate.core.failures import describe
from gate.core.git.repository import Repository
from gate.core.git.revisions import Revisions
from gate.core.scan.results import Outcome
from gate.core.session import Session
from gate.hookspecs import GateError, Target
lazy from gate.core.report.output import report
lazy from gate.core.scan.push import Update, scan_push
lazy from gate.core.scan.run import Scan
lazy from gate.core.scan.sources.files import file_jobs
lazy from gate.core.scan.sources.index import index_job
lazy from gate.core.scan.sources.refs import range_jobs
lazy from gate.core.scan.units import Job

_EXAMPLES = """
  gate scan                             what is not yet pushed
  gate scan --range HEAD                the whole history of this branch
  gate scan --range main..HEAD --public
  gate scan --range=--all --format sarif
  gate scan --staged
  gate scan notes.md config/

exit status: 0 clean, 1 findings, 2 could not tell"""


def run(session: Session, args: list[str]) -> int:
    options = _parse(args)
    session.config_file, session.config_ref = options.config, options.config_ref
    try:
        outcome = _scan(session, options)
    except (GateError, OSError) as error:
        if options.format == "text":
            raise
        outcome = Outcome()
        outcome.fail(describe(error))
    return report(session, outcome, options.format)


def _parse(args: list[str]) -> argparse.Namespace:
    parser = Parser("scan", _EXAMPLES)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and directories to scan as they are on disk")
    parser.add_argument("--range", metavar="REVS", help="commits: A..B, or any git rev-list arguments in one string")
    parser.add_argument("--staged", action="store_true", help="what the next commit would add")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--public", action="store_true", help="judge as for a public remote")
    target.add_argument("--private", action="store_true", help="judge as for a private remote")
    for flag, purpose in (("--only", "run only these plugins"), ("--skip", "leave these plugins out")):
        parser.add_argument(flag, metavar="PLUGIN[,...]", action="extend", type=_names, default=[], help=purpose)
    config = parser.add_mutually_exclusive_group()
    config.add_argument("--config", metavar="FILE", help="trust and use this file in place of .gate.yaml")
    config.add_argument("--config-ref", metavar="REV", help="trust and use the .gate.yaml of this revision")
    parser.add_argument("--format", choices=("text", "json", "sarif"), default="text")
    if "--range" in args[:-1]:  # argparse would take a value such as --all for an option.
        at = args.index("--range")
        args = [*args[:at], f"--range={args[at + 1]}", *args[at + 2 :]]
    if sum(arg.startswith("--range") for arg in args) > 1:
        parser.error("give --range once, with all its revisions in one string")
    options = parser.parse_args(args)
    if (options.range is not None) + options.staged + bool(options.paths) > 1:
        parser.error("give one of --range, --staged or paths. A range of several words goes in quotes")
    return options


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _scan(session: Session, options: argparse.Namespace) -> Outcome:
    # git lists a range while the scanner is imported and loaded.
    revisions = None if options.range is None else Revisions(session.require_repository(), options.range)
    unpushed = not (revisions or options.staged or options.paths)
    if options.public and not unpushed:  # Any public remote, so not the one where a term may belong.
        session.target = Target(public=True)
    elif options.public or options.private:
        session.target = session.target._replace(public=options.public)
    scan = Scan(session, options.only, options.skip)
    if unpushed:
        return scan_push(session, scan, _unpushed(session.require_repository()))
    jobs = _jobs(session, scan, revisions, options.paths)
    outcome = scan.find(jobs)
    scan.review(jobs, outcome)
    return outcome


def _jobs(session: Session, scan: Scan, revisions: Revisions | None, paths: list[str]) -> list[Job]:
    if revisions:
        if revisions.are_many():
            scan.load()
        return range_jobs(session.require_repository(), revisions)
    if paths:
        return file_jobs(session.repository, paths)
    return [index_job(session.require_repository())]


def _unpushed(repository: Repository) -> list[Update]:
    head, branch = repository.resolve("HEAD"), repository.branch
    return [Update(branch and f"refs/heads/{branch}", head)] if head else []
