"""`gate uninstall`. It works even when the config is broken."""

import argparse

from gate.core.agents.setup import command as agents
from gate.core.git.repository import Repository
from gate.core.install import command, everywhere, local, server
from gate.core.install.liveness import pre_push_is_live
from gate.core.install.plan import Plan
from gate.core.session import Session

_EXAMPLES = """
  gate uninstall                   this repository
  gate uninstall --global ~/code   what gate install --global set up, and the repositories there
  gate uninstall --agent claude    from a coding agent, for this project. With --global, for all
  gate uninstall --server          pre-receive, in this bare repository

Hooks that were there before gate's go back to their places. Your config and terms are kept."""


def run(session: Session, args: list[str]) -> int:
    options = command.parse("uninstall", _EXAMPLES, args)
    with command.leaving_no_cache(options.dry_run):
        (agents.uninstall if options.agents else _uninstall)(session, options)
    return 0


def _uninstall(session: Session, options: argparse.Namespace) -> None:
    plan = Plan()
    if options.everywhere:
        everywhere.uninstall(plan)
        if not options.roots:
            plan.notes.append("repositories with their own copy of the hooks keep it. See: gate uninstall --help")
    if options.hooks_dir:
        server.remove_drop_in(plan, options.hooks_dir)
    for repository in command.repositories(session, options):
        (server if options.server else local).uninstall(plan, repository)
    command.carry_out(session, plan, "Removed gate's git hooks.", dry_run=options.dry_run)
    if not (options.everywhere or options.server or options.dry_run) and pre_push_is_live(Repository(session.cwd)):
        session.say("gate still runs here, because it is installed for every repository: gate uninstall --global")
