"""Why git would not run one of gate's hooks, and what puts that right."""

import os
import re
import shlex
from typing import NamedTuple

from gate.core.git.repository import Repository
from gate.core.install import liveness, marks
from gate.core.storage.files import read_if_present

ABSENT = "gate's hook is not installed."
FRAMEWORK_ONLY = "Only the pre-commit framework runs gate."


class Cause(NamedTuple):
    message: str
    fix: str


def why_not_live(repository: Repository, hook: str, install: str) -> Cause:
    """`install` is the command that installs the hook."""
    reinstall = f"Run: {install}"
    for name in (hook, marks.config_name(hook)):
        if liveness.is_switched_off(repository, name):
            where, fix = origin_of(repository, key := f"hook.{name}.enabled")
            return Cause(f"It is switched off by {key}, in {where}.", fix)
    directory = liveness.hooks_directory(repository)
    real = liveness.hooks_directory(repository, behind_forwarder=True)
    paths = [os.path.join(each, hook + suffix) for each in (directory, real) for suffix in ("", ".legacy")]
    for path in (*paths, liveness.configured_script(repository, hook)):
        if fault := fault_in(path, hook):
            return Cause(fault, reinstall)
    if directory != real and not os.path.isdir(directory):
        return Cause(f"gate's hooks directory has gone, so git runs no hook at all: {directory}", reinstall)
    if _is_displaced(repository, directory, hook):
        where, unset = origin_of(repository, "core.hooksPath")
        message = f"core.hooksPath, in {where}, sends git to {directory} and past gate's hook."
        return Cause(message, unset if _outranks_gate(repository) else "Run: gate install")
    if _framework_runs_gate(repository, directory, hook):
        return Cause(FRAMEWORK_ONLY, reinstall)
    if any(marks.is_gates(content(os.path.join(directory, hook + suffix))) for suffix in (".legacy", ".old")):
        return Cause("Another tool has moved gate's hook aside, and put its own there.", reinstall)
    return Cause(ABSENT, reinstall)


def fault_in(path: str, hook: str) -> str | None:
    """Say what is wrong with a script, if it is gate's."""
    if not marks.is_gates(script := content(path)):
        return None
    if not (program := marks.program_of(script, hook)):
        return f"gate's script has been edited: {path}"
    if not os.access(path, os.X_OK):
        return f"git ignores gate's script, which is not executable: {path}"
    return None if os.access(program, os.X_OK) else f"It refuses everything, because {program} has gone."


def origin_of(repository: Repository, key: str) -> tuple[str, str]:
    """Return where a git setting comes from, and how to take it out."""
    kind, _, name = repository.line("config", "-z", "--show-origin", "--get", key).partition("\0")[0].partition(":")
    if kind != "file":
        return "the environment", f"Take {key} out of the GIT_CONFIG_* variables."
    path = os.path.normpath(os.path.join(repository.top or repository.common_dir, name))
    return path, f"Run: {shlex.join(['git', 'config', '--file', path, '--unset-all', key])}"


def content(path: str) -> bytes:
    return (os.path.isfile(path) and os.access(path, os.R_OK) and read_if_present(path)) or b""


def _is_displaced(repository: Repository, directory: str, hook: str) -> bool:
    """Whether gate's hook is in a directory that git would use, but for the last `core.hooksPath`."""
    earlier = map(os.path.expanduser, repository.config.get("core.hookspath", [])[:-1])
    others = {os.path.join(repository.common_dir, "hooks"), *earlier} - {directory}
    return any(marks.is_gates(liveness.script_in(other, hook)) for other in others)


def _outranks_gate(repository: Repository) -> bool:
    """Whether `core.hooksPath` is set where installing cannot come after it."""
    return repository.line("config", "--show-scope", "--get", "core.hooksPath").startswith(("worktree", "command"))


def _framework_runs_gate(repository: Repository, directory: str, hook: str) -> bool:
    config = content(os.path.join(repository.top or repository.common_dir, ".pre-commit-config.yaml"))
    name = "gate" if hook == "pre-commit" else f"gate-{hook}"
    listed = re.search(rf"""(?m)^[^#\n]*\bid: *["']?{name}(?![\w-])""".encode(), config)
    return bool(listed) and marks.is_frameworks(content(os.path.join(directory, hook)))
