"""`gate install`."""

import argparse

from gate.core.console import count
from gate.core.git.repository import Repository
from gate.core.install import command, everywhere, local
from gate.core.install.hooks import Setup
from gate.core.install.liveness import pre_push_is_live
from gate.core.install.plan import Plan
from gate.core.scan.run import Scan
from gate.core.scan.units import FileChange, Job, Unit
from gate.core.session import Session
from gate.hookspecs import GateError, Target

_EXAMPLES = """
  gate install                   this repository and its worktrees
  gate install --global          every repository
  gate install --global ~/code   and, for git before 2.54, those that you already have there
  gate install --dry-run

Hooks that are already there keep running, after gate's."""


def run(session: Session, args: list[str]) -> int:
    options = command.parse("install", _EXAMPLES, args)
    with command.leaving_no_cache(options.dry_run):
        _install(session, options)
    return 0


def _install(session: Session, options: argparse.Namespace) -> None:
    repositories = list(command.repositories(session, options))
    if options.everywhere:  # The repository that this happens to run in has no say over the others.
        session = Session("/")
    plan, setup = Plan(), Setup.for_config(session.config.values)
    scope = "this repository"
    if options.everywhere:
        everywhere.install(plan, setup)
        scope = "your git setup" + (f" and {count(len(repositories), 'existing checkout')}" if options.roots else "")
    for repository in repositories:
        local.install(plan, repository, setup)
    command.carry_out(session, plan, f"Installed {', '.join(setup.hooks)} in {scope}.", dry_run=options.dry_run)
    if not options.dry_run:
        _warm_caches(session)
        _confirm(repositories)


def _warm_caches(session: Session) -> None:
    """Compile now what the first commit would otherwise wait for."""
    for public in (True, False):
        session.target = Target(public=public)
        for cause in Scan(session).find([Job.of(Unit(changes=[FileChange("README", b"Hello.\n")]))]).errors:
            session.say(f"the hooks will refuse everything until this is put right: {cause}")


def _confirm(repositories: list[Repository]) -> None:
    if missed := [each.top or each.common_dir for each in repositories if not pre_push_is_live(Repository(each.cwd))]:
        raise GateError(
            f"git still would not run gate's pre-push hook in {', '.join(missed)}. A setting there overrides it."
            " See: git config --show-origin --get-regexp 'hookspath|^hook[.]'"
        )
