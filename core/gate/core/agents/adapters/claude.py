"""Claude Code. Cursor and Copilot run its hooks too, and take its answers."""

import os

from gate.core.agents.messages import Json, Kind, Reply, Report, common_report, text_at, without_blanks
lazy from gate.core.agents.adapters import copilot

_KINDS: dict[str, Kind] = {
    "sessionstart": "start",
    "userpromptsubmit": "prompt",
    "pretooluse": "decision",
    "posttooluse": "outcome",
    "posttoolusefailure": "outcome",
}
# In the other modes, an `ask` may be approved with nobody looking.
_MODES_THAT_PROMPT = ("default", "plan", "acceptEdits")
_MACHINE_PROMPTS = ("<task-notification", "<teammate-message", "<channel")


def read(payload: Json) -> Report | None:
    name = text_at(payload, "hook_event_name").lower() or "pretooluse"
    if name not in _KINDS:
        return None
    if "timestamp" in payload and not payload.keys() & {"transcript_path", "permission_mode", "cursor_version"}:
        return copilot.read(payload)
    agent = "cursor" if "cursor_version" in payload else "codex" if "turn_id" in payload else "claude"
    output = [payload.get("tool_response"), payload.get("error")]
    report = common_report(agent, _KINDS[name], payload, output=output, failed=name.endswith("failure"))
    event, mode, unattended = report.event, payload.get("permission_mode"), _is_unattended()
    injected = event.kind == "prompt" and (
        payload.get("source", "user") != "user" or event.text.lstrip().startswith(_MACHINE_PROMPTS)
    )
    return report._replace(
        event=event._replace(worker=event.worker or unattended or injected),
        prompts=agent == "claude" and mode in _MODES_THAT_PROMPT and not unattended,
        read_only=mode == "plan",
    )


def answer(report: Report, reply: Reply) -> Json:
    specific = {}
    if reply.verdict != "defer":
        specific = {
            "hookEventName": "PreToolUse",
            "permissionDecision": reply.verdict,
            "permissionDecisionReason": reply.reason,
        }
    elif reply.context:
        specific = {"hookEventName": "SessionStart", "additionalContext": reply.context}
    return without_blanks(hookSpecificOutput=specific, systemMessage=reply.notice or reply.context)


def _is_unattended() -> bool:
    return (
        os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk-")
        or os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"
        or os.environ.get("CLAUDE_CODE_SESSION_KIND") == "bg"
    )
