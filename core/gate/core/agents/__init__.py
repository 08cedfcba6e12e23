"""Living inside coding agents: their hooks, the write guard, and registering with them."""

import os

AGENTS = {
    "claude": "Claude Code",
    "codex": "Codex",
    "gemini": "Gemini CLI",
    "cursor": "Cursor",
    "copilot": "Copilot CLI",
    "pi": "pi",
    "opencode": "OpenCode",
}
PROBE_SESSION = "gate-probe"
"""The session id of the calls with which gate tests its own hook. Plugins are not told of them."""
TIMEOUT_SECONDS = 60
"""How long an agent is told to wait for the hook. Several run the tool if it takes longer, so gate gives up sooner."""


def is_declared_worker() -> bool:
    return os.environ.get("GATE_WORKER", "") not in ("", "0", "false")
