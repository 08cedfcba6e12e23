"""Codex. It runs a call that a hook asks about, and takes an `allow` only when it is about to prompt."""

import os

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
    worker = report.subagent or _is_headless(text_at(payload, "transcript_path"))
    return report._replace(event=report.event._replace(worker=worker), repeat=name == _ABOUT_TO_PROMPT)


def answer(report: Report, reply: Reply) -> Json:
    if report.repeat and reply.verdict != "defer":
        decision = {"behavior": reply.verdict} | ({"message": reply.reason} if reply.verdict == "deny" else {})
        return {"hookSpecificOutput": {"hookEventName": _ABOUT_TO_PROMPT, "decision": decision}}
    return claude.answer(report, reply._replace(verdict="defer") if reply.verdict == "allow" else reply)


def _is_headless(transcript: str) -> bool:
    """Only the header of its transcript tells `codex exec` from a person's session."""
    if not (os.path.isfile(transcript) and os.access(transcript, os.R_OK)):
        return False
    with open(transcript, "rb") as file:
        return b'"source":"exec"' in file.readline(4096)
