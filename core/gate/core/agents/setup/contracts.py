"""Playing an agent's part: the payloads that it sends, and what it makes of an answer."""

import json
from typing import NamedTuple

from gate.core.agents import PROBE_SESSION
from gate.core.agents.messages import Json, as_object


class Contract(NamedTuple):
    event: str
    shell: str
    reader: tuple[str, str] | None
    """The tool that reads a file, and its field for the path."""
    writer: tuple[str, str, str] | None
    """The tool that writes one, and its fields for the path and the text. Codex has only patches."""
    verdict_at: str
    """Where an answer has its verdict, with dots between keys."""
    heeds: tuple[str, ...]
    """The verdicts that have an effect."""


_NESTED = "hookSpecificOutput.permissionDecision"
_READ, _WRITE = ("Read", "file_path"), ("Write", "file_path", "content")
_ALL = ("allow", "ask", "deny")
_CONTRACTS = {
    "claude": Contract("PreToolUse", "Bash", _READ, _WRITE, _NESTED, _ALL),
    "codex": Contract("PreToolUse", "Bash", None, None, _NESTED, ("deny",)),
    "gemini": Contract(
        "BeforeTool",
        "run_shell_command",
        ("read_file", "file_path"),
        ("write_file", "file_path", "content"),
        "decision",
        ("deny",),
    ),
    "cursor": Contract("preToolUse", "Shell", _READ, _WRITE, "permission", ("deny",)),
    "copilot": Contract(
        "", "bash", ("view", "path"), ("create", "path", "file_text"), "permissionDecision", ("allow", "deny")
    ),
    "pi": Contract("", "bash", ("read", "path"), ("write", "path", "content"), "verdict", _ALL),
    "opencode": Contract("", "bash", ("read", "filePath"), ("write", "filePath", "content"), "verdict", ("deny",)),
}


def running(agent: str, cwd: str, line: str) -> Json:
    if agent == "cursor":
        return {
            "hook_event_name": "beforeShellExecution",
            "conversation_id": PROBE_SESSION,
            "cwd": cwd,
            "command": line,
        }
    return _payload(agent, cwd, _CONTRACTS[agent].shell, {"command": line})


def reading(agent: str, cwd: str, name: str) -> Json:
    if not (reader := _CONTRACTS[agent].reader):
        return running(agent, cwd, f"cat {name}")
    return _payload(agent, cwd, reader[0], {reader[1]: f"{cwd}/{name}"})


def writing(agent: str, cwd: str, name: str, text: str) -> Json:
    if not (writer := _CONTRACTS[agent].writer):
        added = "".join(f"+{line}\n" for line in text.splitlines())
        patch = f"*** Begin Patch\n*** Add File: {name}\n{added}*** End Patch\n"
        return _payload(agent, cwd, "apply_patch", {"command": patch})
    return _payload(agent, cwd, writer[0], {writer[1]: f"{cwd}/{name}", writer[2]: text})


def verdict_of(agent: str, status: int, output: str) -> str:
    """Return what an agent does after a hook's answer: one of the four verdicts, or `error` if the hook failed."""
    if status:
        return "deny" if status == 2 else "error"
    if not output.strip():
        return "error" if agent == "cursor" else "defer"
    contract = _CONTRACTS[agent]
    if not (answer := as_object(output)) and output.strip() != "{}":
        return "error"
    outer, _, field = contract.verdict_at.rpartition(".")
    verdict = (as_object(answer.get(outer)) if outer else answer).get(field)
    return verdict if verdict in contract.heeds else "defer"


def _payload(agent: str, cwd: str, tool: str, arguments: Json) -> Json:
    if agent == "copilot":
        return {"sessionId": PROBE_SESSION, "cwd": cwd, "toolName": tool, "toolArgs": json.dumps(arguments)}
    payload = {"session_id": PROBE_SESSION, "cwd": cwd, "tool_name": tool, "tool_input": arguments}
    return payload | ({"hook_event_name": event} if (event := _CONTRACTS[agent].event) else {})
