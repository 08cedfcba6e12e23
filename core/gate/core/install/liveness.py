"""Whether git would really run gate. This is asked before every git command of an agent's, so it stays light."""

import os

from gate.core.git.process import GitError
from gate.core.git.repository import Repository
from gate.core.install import marks

_FALSE = ("false", "no", "off", "0", "")
_LONGEST_SCRIPT = 1 << 16


def pre_push_is_live(repository: Repository) -> bool:
    """Whether a `git push` from this worktree would run gate's pre-push hook, with the whole list of refs."""
    return is_live(repository, "pre-push")


def is_live(repository: Repository, hook: str) -> bool:
    if (repository.setting(f"hook.{hook}.enabled") or "true").lower() in _FALSE:
        return False
    path = os.path.join(hooks_directory(repository), hook)
    if marks.is_frameworks(_executable(path)):
        path += ".legacy"
    return _runs_gate(path, hook) or _live_in_config(repository, hook)


def hooks_directory(repository: Repository) -> str:
    """Return where git looks for this worktree's hooks."""
    configured = repository.setting("core.hookspath")
    if configured is None:
        return os.path.join(repository.common_dir, "hooks")
    return os.path.join(repository.top or repository.common_dir, os.path.expanduser(configured or "/"))


def _live_in_config(repository: Repository, hook: str) -> bool:
    name = marks.config_name(hook)
    if not (command := repository.setting(f"hook.{name}.command")):
        return False
    try:  # Only git knows whether it is new enough for these, and whether this one is switched off.
        listed = repository.line("hook", "list", hook).split("\n")
    except GitError:
        return False
    # The command is one quoted path. Anything more, such as `|| true`, names no file.
    path = command[1:-1].replace("'\"'\"'", "'") if command.startswith("'") else command
    return name in listed and _runs_gate(path, hook)


def _runs_gate(path: str, hook: str) -> bool:
    program = marks.program_of(_executable(path), hook)
    return program is not None and os.access(program, os.X_OK)


def _executable(path: str) -> bytes:
    """Return the content of a file that git would run, or nothing."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK | os.X_OK)):
        return b""
    with open(path, "rb") as file:
        return file.read(_LONGEST_SCRIPT)
