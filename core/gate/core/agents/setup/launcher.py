"""The command that an agent runs. Agents hand it to sh, bash, zsh or fish, so it keeps to what they share."""

import os
import shlex

from gate.core.storage.files import state_dir

# A project's entry holds no personal path. It finds gate by the link that installing leaves, or else on PATH.
_SEARCH = 'PATH="$XDG_STATE_HOME/gate/bin:$HOME/.local/state/gate/bin:$PATH:$HOME/.local/bin"'
_USE_THE_USERS_SHELL = ("codex", "cursor")
# Matches a payload whose `command` field has git or gh as a word.
_RUNS_GIT = r'"command[\]?": *[\]?"(([^"]|[\]")*([^[:alnum:]_.-]|[\][nt]))?(git|gh)[ "\;]'
# gate reads all of its input. So if some is left, gate never started; if none is, gate has refused or has died.
_FALLBACK = (
    'unread=$(cat); if [ -z "$unread" ]; then echo "gate: refused." >&2; exit 2; fi;'
    ' if printf %s "$unread" | grep -Eq "$0"; then'
    ' echo "gate cannot start, so git and gh are refused. Install or repair git-leak-gate." >&2; exit 2; fi'
)


def link_path() -> str:
    return os.path.join(state_dir(), "bin", "gate")


def command(agent: str, program: str | None, *, guards: bool) -> str:
    """Return the command for an event that `guards` a call, or for one that must never block.

    Without a `program`, it is the same for everyone.
    """
    start = f"{shlex.quote(program) if program else f'{_SEARCH} gate'} hook {agent}"
    if agent in _USE_THE_USERS_SHELL and "=" not in (program or ""):  # fish skips `||` after a missing program.
        start = f"env {start}"
    if not guards:
        return f"{start} || true"
    go_on = r'; echo "{\"permission\":\"allow\"}"' if agent == "cursor" else ""
    return f"{start} || sh -c '{_FALLBACK}{go_on}' '{_RUNS_GIT}'"


def is_gates(line: object, agent: str) -> bool:
    """Whether a registered command runs gate's hook for an agent, and is not someone's longer script."""
    try:
        words = shlex.split(line.removeprefix("env ").removeprefix(_SEARCH)) if isinstance(line, str) else []
    except ValueError:
        return False
    runs_gate = words[1:3] == ["hook", agent] and os.path.basename(words[0]) == "gate"
    return runs_gate and words[3:5] in ([], ["||", "true"], ["||", "sh"])
