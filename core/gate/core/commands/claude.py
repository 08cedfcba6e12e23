"""`gate hook claude`: Claude Code's PreToolUse contract, as a thin translation around `Decider`."""

import json
import os
import sys
from typing import Any

from gate.core.commands.decider import Decider, Decision
from gate.core.commands.judging import Caller
from gate.core.session import Session
from gate.hookspecs import GateError, decode

EVENT = "PreToolUse"
_SHELL_TOOLS = ("Bash", "Monitor", "PowerShell")
_FILE_TOOLS = {  # The field that holds the path, and whether the tool writes.
    "Read": ("file_path", False),
    "Grep": ("path", False),
    **dict.fromkeys(("Write", "Edit", "MultiEdit"), ("file_path", True)),
    "NotebookEdit": ("notebook_path", True),
}
# In the other modes, an `ask` may be approved with nobody looking.
_MODES_THAT_PROMPT = ("default", "plan", "acceptEdits")


def hook(session: Session, _: list[str]) -> int:
    """Answer one call. A failure ends in exit status 2, which blocks it."""
    try:
        payload = json.loads(decode(sys.stdin.buffer.read()))
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise GateError("the call was blocked, because the hook was not given Claude Code's JSON on standard input.")
    if isinstance(cwd := payload.get("cwd"), str) and cwd:
        session.cwd = cwd
    if payload.get("hook_event_name", EVENT) == EVENT and (decision := _decide(session, payload)):
        sys.stdout.write(_answer(decision))
    return 0


def _decide(session: Session, payload: dict[str, Any]) -> Decision | None:
    tool, arguments = str(payload.get("tool_name")), payload.get("tool_input")
    arguments = arguments if isinstance(arguments, dict) else {}
    if tool in _SHELL_TOOLS:
        if not isinstance(line := arguments.get("command"), str):
            raise GateError(f"the call was blocked, because this {tool} call has no command to check.")
        decision = Decider(session).decide(line, _caller(payload))
        # PowerShell is read as bash, which is close enough to stop a command, but not to vouch for one.
        return decision._replace(verdict="defer") if (tool, decision.verdict) == ("PowerShell", "allow") else decision
    field, writes = _FILE_TOOLS.get(tool, ("", False))
    if field and isinstance(path := arguments.get(field), str):
        return Decider(session).decide_file(path, _caller(payload), writes=writes)
    return None


def _caller(payload: dict[str, Any]) -> Caller:
    mode = payload.get("permission_mode")
    unattended = (
        os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk-")
        or os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"
        or os.environ.get("CLAUDE_CODE_SESSION_KIND") == "bg"
    )
    another_agent = "cursor_version" in payload or "turn_id" in payload  # Cursor and Codex let an `ask` through.
    prompts = mode in _MODES_THAT_PROMPT and not (unattended or another_agent)
    return Caller(worker=bool(payload.get("agent_id")), prompts=prompts, read_only=mode == "plan")


def _answer(decision: Decision) -> str:
    answer: dict[str, Any] = {}
    if decision.verdict != "defer":
        answer["hookSpecificOutput"] = {
            "hookEventName": EVENT,
            "permissionDecision": decision.verdict,
            "permissionDecisionReason": f"gate ({decision.rule}): {decision.reason}",
        }
    if decision.problems:
        answer["systemMessage"] = f"gate allows nothing unasked until this is repaired: {' '.join(decision.problems)}"
    return f"{json.dumps(answer)}\n" if answer else ""
