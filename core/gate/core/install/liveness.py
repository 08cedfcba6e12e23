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
    if is_switched_off(repository, hook):
        return False
    first = script_in(hooks_directory(repository), hook)
    if not marks.is_gates(first):
        return _live_in_config(repository, hook)
    # Where two of gate's scripts run, the earlier leaves the scan to the later.
    last = script_in(hooks_directory(repository, behind_forwarder=True), hook)
    return _runs_gate(first, hook) and (not marks.is_gates(last) or _runs_gate(last, hook))


def is_switched_off(repository: Repository, name: str) -> bool:
    """Whether git's config disables an event, or one of the hooks that the config defines."""
    return (repository.setting(f"hook.{name}.enabled") or "true").lower() in _FALSE


def hooks_directory(repository: Repository, *, behind_forwarder: bool = False) -> str:
    """Return where git looks for this worktree's hooks, or where it would but for gate's forwarding directory."""
    values = repository.config.get("core.hookspath", [])
    values = [value for value in values if not (behind_forwarder and value.endswith(f"/{marks.FORWARDER}"))]
    if not values:
        return os.path.join(repository.common_dir, "hooks")
    return os.path.join(repository.top or repository.common_dir, os.path.expanduser(values[-1] or "/"))


def script_in(directory: str, hook: str) -> bytes:
    path = os.path.join(directory, hook)
    script = _executable(path)
    return _executable(f"{path}.legacy") if marks.is_frameworks(script) else script


def configured_script(repository: Repository, hook: str) -> str:
    """Return the path that gate's hook in git's config runs, or nothing."""
    command = repository.setting(f"hook.{marks.config_name(hook)}.command") or ""
    # The command is one quoted path. Anything more, such as `|| true`, names no file.
    return command[1:-1].replace("'\"'\"'", "'") if command.startswith("'") else command


def _live_in_config(repository: Repository, hook: str) -> bool:
    if not (path := configured_script(repository, hook)):
        return False
    try:  # Only git knows whether it is new enough for these, and whether this one is switched off.
        listed = repository.line("hook", "list", hook).split("\n")
    except GitError:
        return False
    return marks.config_name(hook) in listed and _runs_gate(_executable(path), hook)


def _runs_gate(script: bytes, hook: str) -> bool:
    program = marks.program_of(script, hook)
    return program is not None and os.access(program, os.X_OK)


def _executable(path: str) -> bytes:
    """Return the content of a file that git would run, or nothing."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK | os.X_OK)):
        return b""
    with open(path, "rb") as file:
        return file.read(_LONGEST_SCRIPT)
