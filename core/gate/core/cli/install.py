"""`gate install`."""

import argparse
import os

from gate.core.agents.setup import command as agents
from gate.core.console import count
from gate.core.git.repository import Repository
from gate.core.install import command, everywhere, local, server
from gate.core.install.hooks import Setup, console_script
from gate.core.install.liveness import pre_push_is_live
from gate.core.install.plan import Plan
from gate.core.scan.run import Scan
from gate.core.scan.units import FileChange, Job, Unit
from gate.core.session import Session
from gate.core.storage.files import make_private_dir, state_dir
from gate.hookspecs import GateError, Target

_EXAMPLES = """
  gate install                   this repository, its worktrees and its submodules
  gate install --global          every repository
  gate install --global ~/code   and, for git before 2.54, those that you already have there
  gate install --agent claude    in a coding agent, for this project. With --global, for all
  gate install --server          pre-receive, in this bare repository
  gate install --server /srv/git in every bare repository there
  gate install --dry-run

Hooks that are already there keep running, after gate's."""


def run(session: Session, args: list[str]) -> int:
    options = command.parse("install", _EXAMPLES, args)
    with command.leaving_no_cache(options.dry_run):
        (agents.install if options.agents else _install_on_server if options.server else _install)(session, options)
    return 0


def _install(session: Session, options: argparse.Namespace) -> None:
    repositories = list(command.repositories(session, options))
    if options.everywhere:  # The repository that this happens to run in has no say over the others.
        session = Session("/")
    plan, setup = Plan(), Setup.for_config(session.config.values)
    scope = "this repository" + (f" and {count(len(repositories) - 1, 'submodule')}" if repositories[1:] else "")
    if options.everywhere:
        everywhere.install(plan, setup)
        scope = "your git setup" + (f" and {count(len(repositories), 'existing checkout')}" if options.roots else "")
    for repository in repositories:
        local.install(plan, repository, setup)
    command.carry_out(session, plan, f"Installed {', '.join(setup.hooks)} in {scope}.", dry_run=options.dry_run)
    if not options.dry_run:
        _warm_caches(session)
        _confirm(repositories)


def _install_on_server(session: Session, options: argparse.Namespace) -> None:
    repositories = list(command.repositories(session, options))
    if not (repositories or options.hooks_dir):
        raise GateError(f"there is no bare repository under {', '.join(options.roots)}.")
    session, plan, program = Session("/"), Plan(), console_script()
    for repository in repositories:
        server.install(plan, repository, program)
    if options.hooks_dir:
        server.add_drop_in(plan, options.hooks_dir, program)
    if os.environ.get("GATE_TERMS"):
        plan.notes.append("the hook does not see GATE_TERMS. Store those terms with: gate terms add")
    if not options.dry_run:
        make_private_dir(state_dir())
    found = f"{len(repositories):,} {'repository' if len(repositories) == 1 else 'repositories'}"
    places = (options.hooks_dir, found if repositories else None)
    done = f"Installed pre-receive in {' and '.join(filter(None, places))}."
    command.carry_out(session, plan, done, dry_run=options.dry_run)
    if not options.dry_run:
        _warm_caches(session)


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
