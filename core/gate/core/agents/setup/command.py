"""`gate install --agent` and `gate uninstall --agent`."""

import argparse
import os

from gate.core.agents import AGENTS
from gate.core.agents.setup import installer
from gate.core.agents.setup.registrations import registrations
from gate.core.agents.setup.switches import switches
from gate.core.install.command import carry_out
from gate.core.install.hooks import console_script
from gate.core.install.liveness import pre_push_is_live
from gate.core.install.plan import Plan
from gate.core.session import Session


def install(session: Session, options: argparse.Namespace) -> None:
    plan, program = Plan(), console_script()
    project = None if options.everywhere else project_of(session)
    for agent in options.agents:
        installer.install(plan, agent, project, program)
    if not options.dry_run:
        for agent in options.agents:
            installer.try_out(agent, project, program)
        installer.back_up(plan)
    done = f"Installed gate in {_names(options)}. It takes effect in new sessions."
    carry_out(session, plan, done, dry_run=options.dry_run)
    if options.dry_run:
        return
    for agent in options.agents:
        for switch in switches(agent, project):
            session.say(f"{switch.path}: {switch.problem} {switch.fix}")
    if not (session.repository and pre_push_is_live(session.repository)):
        session.say("commits and pushes run without a prompt only where the git hooks are live. See: gate install -h")


def uninstall(session: Session, options: argparse.Namespace) -> None:
    plan, project = Plan(), None if options.everywhere else project_of(session)
    for agent in options.agents:
        installer.uninstall(plan, agent, project)
    if not options.dry_run:
        installer.back_up(plan)
    carry_out(session, plan, f"Removed gate from {_names(options)}.", dry_run=options.dry_run)
    for agent in options.agents if not options.dry_run else ():
        for found in registrations(agent, project_of(session)):
            session.say(f"{AGENTS[agent]} still runs gate here, because of {found.path}")


def project_of(session: Session) -> str:
    return (session.repository and session.repository.top) or os.getcwd()


def _names(options: argparse.Namespace) -> str:
    scope = "every project" if options.everywhere else "this project"
    return f"{' and '.join(AGENTS[agent] for agent in dict.fromkeys(options.agents))}, for {scope}"
