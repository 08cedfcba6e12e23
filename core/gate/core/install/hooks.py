"""Which git hooks gate installs, and which program they call."""

import os
import sys
import sysconfig
from collections.abc import Mapping
from typing import Any, NamedTuple

from gate.hookspecs import GateError


class Hook(NamedTuple):
    name: str
    """git's name for it, which is also the argument of `gate hook`."""
    opt_in: str | None = None
    """A config key. The hook is installed only when that is set."""


HOOKS = (
    Hook("pre-commit"),
    Hook("commit-msg"),
    Hook("pre-push"),
    Hook("pre-rebase", opt_in="branch_rules"),
)
SERVER_HOOK = "pre-receive"


class Setup(NamedTuple):
    """What is to be installed."""

    program: str
    hooks: tuple[str, ...]

    @classmethod
    def for_config(cls, values: Mapping[str, Any]) -> Setup:
        return cls(console_script(), wanted_hooks(values))


def wanted_hooks(values: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(hook.name for hook in HOOKS if not hook.opt_in or values[hook.opt_in])


def console_script() -> str:
    """Return this gate's absolute path. Hooks cannot count on PATH, and `python -m` would run a repository's files."""
    for path in (os.path.abspath(sys.argv[0]), os.path.join(sysconfig.get_path("scripts"), "gate")):
        if os.path.basename(path) == "gate" and os.path.isfile(path) and os.access(path, os.X_OK):
            if "\n" in path:
                raise GateError("gate's own path holds a line break. Install it somewhere else.")
            return path
    raise GateError("cannot find the gate program for hooks to call. Install the package, and run its `gate` command.")
