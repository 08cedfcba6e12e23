"""The pre-receive hook: for plain git, Gitea, Forgejo and GitLab."""

import os

from gate.core.git.repository import Repository
from gate.core.install import directory, marks, scripts
from gate.core.install.hooks import SERVER_HOOK
from gate.core.install.liveness import hooks_directory
from gate.core.install.plan import Plan
from gate.core.storage.files import cache_dir, config_dir, state_dir
from gate.hookspecs import GateError

_DROP_INS = f"{SERVER_HOOK}.d"
_FORGES_OWN = ("gitea", "forgejo")


def install(plan: Plan, repository: Repository, program: str) -> None:
    if "/@hashed/" in repository.common_dir:
        raise GateError("GitLab runs no hook from its repositories. Name Gitaly's custom_hooks_dir with --hooks-dir.")
    own = os.path.join(repository.common_dir, "hooks")
    # Even where no forge shows: recent Forgejo leaves no mark in a repository, and runs only these.
    add_drop_in(plan, own, program)
    hooks = os.path.realpath(hooks_directory(repository, behind_forwarder=True))
    if not any(os.path.exists(os.path.join(hooks, _DROP_INS, name)) for name in _FORGES_OWN):
        directory.add(plan, hooks, SERVER_HOOK, scripts.receiving(program, _environment()))
        if hooks != os.path.realpath(own):
            plan.notes.append(f"core.hooksPath is {hooks}, so gate guards every repository that uses it.")
    if os.stat(repository.common_dir).st_uid != os.geteuid():
        plan.notes.append(
            "another user owns the repository. Install as the user who receives pushes: no other can read your terms,"
            " so every push would be refused."
        )


def uninstall(plan: Plan, repository: Repository) -> None:
    own = os.path.join(repository.common_dir, "hooks")
    remove_drop_in(plan, own)
    for hooks in (own, hooks_directory(repository, behind_forwarder=True)):
        directory.leave(plan, hooks, [SERVER_HOOK])


def places(repository: Repository) -> list[str]:
    """Return where installing puts a script."""
    hooks = hooks_directory(repository, behind_forwarder=True)
    return [os.path.join(hooks, SERVER_HOOK), _drop_in(os.path.join(repository.common_dir, "hooks"))]


def add_drop_in(plan: Plan, hooks: str, program: str) -> None:
    """Join the scripts that a forge runs one after another."""
    path = _drop_in(hooks)
    if plan.read(path) and not marks.is_gates(plan.content(path)):
        raise GateError(f"{path} is not gate's script. Rename it, then run the command again.")
    plan.write(path, scripts.receiving_on_a_forge(program, _environment()))


def remove_drop_in(plan: Plan, hooks: str) -> None:
    if marks.is_gates(plan.content(path := _drop_in(hooks))):
        plan.write(path, None)
        plan.remove_if_empty(os.path.dirname(path))


def _drop_in(hooks: str) -> str:
    return os.path.join(os.path.realpath(hooks), _DROP_INS, "gate")


def _environment() -> dict[str, str]:
    """Return what the hook runs with. Its own environment is a forge's, or on a local push the pusher's."""
    searched = {
        name: os.pathsep.join(filter(os.path.isabs, os.environ.get(name, default).split(os.pathsep)))
        for name, default in (("PATH", os.defpath), ("PYTHONPATH", ""))
    }
    return {
        "HOME": os.path.expanduser("~"),
        "XDG_CONFIG_HOME": os.path.dirname(config_dir()),
        "XDG_STATE_HOME": os.path.dirname(state_dir()),
        "XDG_CACHE_HOME": os.path.dirname(cache_dir()),
        "PYTHONUTF8": "1",
        **{name: value for name, value in searched.items() if value},
    }
