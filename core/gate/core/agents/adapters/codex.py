"""Codex. It runs a call that a hook asks about, and takes an `allow` only when it is about to prompt."""

from gate.core.agents.adapters import claude
from gate.core.agents.messages import Json, Kind, Reply, Report, common_report, text_at

_ABOUT_TO_PROMPT = "PermissionRequest"
_KINDS: dict[str, Kind] = {
    "SessionStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "decision",
    _ABOUT_TO_PROMPT: "decision",
    "PostToolUse": "outcome",
}


def read(payload: Json) -> Report | None:
    name = text_at(payload, "hook_event_name") or "PreToolUse"
    if name not in _KINDS:
        return None
    report = common_report("codex", _KINDS[name], payload, output=payload.get("tool_response"))
    return report._replace(repeat=name == _ABOUT_TO_PROMPT)


def answer(report: Report, reply: Reply) -> Json:
    if report.repeat and reply.verdict != "defer":
        decision = {"behavior": reply.verdict} | ({"message": reply.reason} if reply.verdict == "deny" else {})
        return {"hookSpecificOutput": {"hookEventName": _ABOUT_TO_PROMPT, "decision": decision}}
    return claude.answer(report, reply._replace(verdict="defer") if reply.verdict == "allow" else reply)
