"""`gate hook NAME`: what installed hooks call. There is no option parsing here, since the arguments are git's."""

import os
from importlib import import_module

from gate.core.agents import AGENTS
from gate.core.console import note, suggest
from gate.core.doctor import ENDED, REHEARSAL, firings
from gate.core.session import Session
from gate.hookspecs import GateError
lazy from gate.core.agents import hook

# Each function takes the session and the hook's arguments, and returns the exit status.
HOOKS = {
    "pre-commit": "gate.core.githooks.committing:pre_commit",
    "commit-msg": "gate.core.githooks.committing:commit_msg",
    "pre-push": "gate.core.githooks.pushing:pre_push",
    "pre-rebase": "gate.core.commands.branch_rules:pre_rebase",
    "pre-receive": "gate.core.server.receiving:pre_receive",
    "framework-pre-commit": "gate.core.githooks.framework:pre_commit",
    "framework-pre-push": "gate.core.githooks.framework:pre_push",
}


def run(session: Session, args: list[str]) -> int:
    name, *rest = args or [""]
    names = [*HOOKS, *AGENTS]
    if name in ("-h", "--help"):
        print(f"usage: gate hook NAME [ARGS...]\n\nWhat installed hooks call. NAME is one of: {', '.join(names)}.")
        print("\nexamples:\n  gate hook pre-commit\n  gate hook commit-msg .git/COMMIT_EDITMSG")
        return 0
    if name in AGENTS:
        return hook.run(session, name)
    if name not in HOOKS:
        raise GateError(f'there is no hook "{name}". {suggest(name, names)}')
    module, _, function = HOOKS[name].partition(":")
    if not (rehearsed := REHEARSAL in os.environ):
        firings.record(name.removeprefix("framework-"), os.curdir)
    status: int = getattr(import_module(module), function)(session, rest)
    if rehearsed:
        note(f"{ENDED} {status}. It refuses while {REHEARSAL} is set.")
        return status or 1
    return status
