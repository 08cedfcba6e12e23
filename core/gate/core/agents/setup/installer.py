"""`gate install --agent` and `gate uninstall --agent`, as plans."""

import hashlib
import os
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory

from gate.core.agents import AGENTS
from gate.core.agents.messages import Json
from gate.core.agents.setup import entries, json_files, launcher, shims
from gate.core.agents.setup.places import hook_files, user_directory
from gate.core.agents.setup.probe import probe
from gate.core.install.plan import Entry, Plan
from gate.core.storage.files import read_if_present, state_dir, write_atomically
from gate.hookspecs import GateError

_LEFT_ALONE = "It was left as it is. Repair it, then run the command again."


def install(plan: Plan, agent: str, project: str | None, program: str) -> None:
    """Register gate in a project, or with None for the user."""
    path = os.path.realpath(hook_files(agent, project)["project" if project else "user"])
    old, named = plan.content(path), None if project else program
    if agent in entries.LAYOUTS:
        with json_files.about(path, _LEFT_ALONE):
            document = json_files.parse(old)
            wanted = entries.added(document, agent, named)
        new = old if wanted == document else json_files.render(wanted, old)
    elif old and not shims.command_of(old):
        raise GateError(f"{path} was not written by gate. Rename it, then run the command again.")
    else:
        new = shims.render(agent, launcher.command(agent, named, guards=True))
    if project and program != launcher.link_path():
        plan.write(launcher.link_path(), Entry(os.fsencode(program), link=True))
    _rewrite(plan, path, new)


def uninstall(plan: Plan, agent: str, project: str | None) -> None:
    for scope, given in hook_files(agent, project).items():
        if (scope == "user") == bool(project):
            continue
        old = plan.content(path := os.path.realpath(given))
        if agent in entries.LAYOUTS:
            with json_files.about(path, _LEFT_ALONE):
                new = _without_gate(agent, path, old)
        else:
            new = None if shims.command_of(old) else old
        if new is None:
            plan.write(path, None)
            inside = Path(os.path.relpath(given, project or user_directory(agent)))
            for parent in inside.parents[:-1]:
                plan.remove_if_empty(os.path.join(project or user_directory(agent), parent))
        elif new != old:
            _rewrite(plan, path, new)


def try_out(agent: str, project: str | None, program: str) -> None:
    """Refuse unless the command that is about to be registered works. The user's own policy is left out of it."""
    command = launcher.command(agent, None if project else program, guards=True)
    with TemporaryDirectory() as scratch:
        os.makedirs(link_directory := os.path.join(scratch, "gate", "bin"))
        os.symlink(program, os.path.join(link_directory, "gate"))
        env = {"XDG_CONFIG_HOME": os.path.join(scratch, "config"), "XDG_STATE_HOME": scratch, "GATE_TERMS": ""}
        faults = [check.fault for check in probe(agent, command, env) if not check.passed]
    if faults:
        raise GateError(f"nothing was installed, because the hook for {AGENTS[agent]} does not work: {faults[0]}.")


def back_up(plan: Plan) -> None:
    """Keep a private copy of each settings file that a plan changes. Beside a project's, it could be committed."""
    for path, old, _ in plan.changes:
        if old and not old.link:
            write_atomically(copy := f"{_backups(path)}/{_short_hash(old.data)}-{os.path.basename(path)}", old.data)
            plan.notes.append(f"the earlier {os.path.basename(path)} is kept as {copy}")


def _rewrite(plan: Plan, path: str, data: bytes) -> None:
    entry = plan.read(path)
    plan.write(path, entry._replace(data=data) if entry else Entry(data))


def _without_gate(agent: str, path: str, data: bytes) -> bytes | None:
    """Return a file's content without gate. If nothing else has changed since, that is the very bytes it once had."""
    document = json_files.parse(data)
    if (rest := entries.removed(document, agent)) == document:
        return data
    for copy in glob("*", root_dir=_backups(path)):
        original = read_if_present(os.path.join(_backups(path), copy)) or b""
        if _only_lacks_gate(json_files.parse(original), rest, agent):
            return original
    return None if rest in ({}, {"version": 1}) else json_files.render(rest, data)


def _only_lacks_gate(original: Json, rest: Json, agent: str) -> bool:
    if any(entries.commands(original, agent)):
        return False
    return entries.removed(entries.added(original, agent, None), agent) == rest


def _backups(path: str) -> str:
    return os.path.join(state_dir(), "backups", _short_hash(os.fsencode(path)))


def _short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
