"""Where each agent looks for hooks."""

import os
from typing import Literal

type Scope = Literal["user", "project", "local"]
"""`local` is Claude Code's untracked file in a project. gate reads it, and does not install there."""

# The variable that moves the user's directory, that directory, the project's, and the file in either.
_PLACES = {
    "claude": ("CLAUDE_CONFIG_DIR", ".claude", ".claude", "settings.json"),
    "codex": ("CODEX_HOME", ".codex", ".codex", "hooks.json"),
    "gemini": ("", ".gemini", ".gemini", "settings.json"),
    "cursor": ("", ".cursor", ".cursor", "hooks.json"),
    "copilot": ("COPILOT_HOME", ".copilot", ".github", "hooks/gate.json"),
    "pi": ("PI_CODING_AGENT_DIR", ".pi/agent", ".pi", "extensions/gate.ts"),
    "opencode": ("", ".config/opencode", ".opencode", "plugins/gate.js"),
}


def user_directory(agent: str) -> str:
    variable, usual, _, _ = _PLACES[agent]
    if moved := os.environ.get(variable):
        return os.path.abspath(os.path.expanduser(moved))
    if agent == "opencode" and os.path.isabs(config := os.environ.get("XDG_CONFIG_HOME", "")):
        return os.path.join(config, "opencode")
    home = os.environ.get("GEMINI_CLI_HOME") if agent == "gemini" else None
    return os.path.join(home or os.path.expanduser("~"), usual)


def hook_files(agent: str, project: str | None) -> dict[Scope, str]:
    """Return the files that may register gate, whether or not they exist."""
    _, _, directory, name = _PLACES[agent]
    files: dict[Scope, str] = {"user": os.path.join(user_directory(agent), name)}
    if project:
        files["project"] = os.path.join(project, directory, name)
        if agent == "claude":
            files["local"] = os.path.join(project, directory, "settings.local.json")
    return files
