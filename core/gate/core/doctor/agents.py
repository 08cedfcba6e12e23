"""gate's hooks in coding agents: whether each is registered, switched on, and gives the right answers."""

import os
import shlex
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from gate.core.agents import AGENTS
from gate.core.agents.setup import entries, launcher
from gate.core.agents.setup.command import project_of
from gate.core.agents.setup.places import hook_files, user_directory
from gate.core.agents.setup.probe import probe
from gate.core.agents.setup.registrations import Registration, registrations
from gate.core.agents.setup.switches import switches
from gate.core.doctor import causes, firings
from gate.core.doctor.report import Row
from gate.core.install.hooks import console_script
from gate.core.session import Session
from gate.hookspecs.health import Check


def check(session: Session) -> Iterator[Row]:
    project = project_of(session)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for rows in pool.map(lambda agent: list(_agent(agent, project)), AGENTS):
            yield from rows


def _agent(agent: str, project: str) -> Iterator[Row]:
    found = list(registrations(agent, project))
    # A file that cannot be parsed has no registration, though it may have been meant to.
    files = hook_files(agent, project).values()
    if found or any(f" hook {agent}".encode() in causes.content(path) for path in files):
        fired = firings.last(agent)
        off = [Row(agent, "failed", f"{it.path}: {it.problem}", it.fix, fired) for it in switches(agent, project)]
        yield from off
        for registration in found:
            for state, message, fix in _registration(registration):
                if state != "ok" or not off:
                    yield Row(agent, state, message, fix, fired)
        if found or off:
            return
    if os.path.isdir(user_directory(agent)):
        message = f"{AGENTS[agent]} has been used on this machine, and does not run gate here."
        yield Row(agent, "warning", message, f"Run: gate install --agent {agent} --global")


def _registration(found: Registration) -> Iterator[Check]:
    repair = f"Run: {found.repair}"
    if found.scope == "local":
        repair = f"Take gate's entries out of that file, then run: {found.repair}"
    layout = entries.LAYOUTS.get(found.agent)
    unguarded = [event for event in found.missing if layout and event in layout.guarding]
    if found.missing:
        message = f"{found.path} has no entry of gate's for {', '.join(found.missing)}."
        yield Check("failed" if unguarded else "warning", message, repair)
    if found.limits:
        message = f"In {found.path}, some calls pass gate by, because of its entry's {' and '.join(found.limits)}."
        yield Check("failed", message, repair)
    if found.edited:
        yield Check("warning", f"{found.path} is not as this gate writes it. Only its command was tried.", repair)
    if not found.command:
        return
    if found.scope != "user" and found.command not in _known_commands(found.agent):
        yield Check("failed", f"The command in {found.path} is not one that gate writes, so it was not run.", repair)
        return
    calls = probe(found.agent, found.command)
    if faults := [call for call in calls if not call.passed]:
        what = "; ".join([faults[0].fault, *(call._replace(said="").fault for call in faults[1:])])
        fix = f"Put right what is reported under config and plugins. If nothing is, run: {found.repair}"
        yield Check("failed", f"With the command in {found.path}, {what}.", fix)
    elif not (unguarded or found.limits):
        bad = sum(call.bad for call in calls)
        yield Check("ok", f"The command in {found.path} stopped {bad} bad calls and passed {len(calls) - bad} good.")


def _known_commands(agent: str) -> set[str]:
    """A project's files may be a stranger's, and asking the doctor must not run their code."""
    program = console_script()
    written = {launcher.command(agent, each, guards=True) for each in (None, program)}
    return written | {f"{each} hook {agent}" for each in ("gate", shlex.quote(program))}
