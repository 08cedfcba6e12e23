"""Gemini CLI. Its `ask` would override the user's own deny rules, and its `allow` spares no prompt."""

import re

from gate.core.agents.adapters import claude
from gate.core.agents.messages import Json, Kind, Reply, Report, as_object, common_report, text_at

_KINDS: dict[str, Kind] = {
    "SessionStart": "start",
    "BeforeAgent": "prompt",
    "BeforeTool": "decision",
    "AfterTool": "outcome",
}


def read(payload: Json) -> Report | None:
    if not (kind := _KINDS.get(text_at(payload, "hook_event_name") or "BeforeTool")):
        return None
    response = as_object(payload.get("tool_response"))
    event = (report := common_report("gemini", kind, payload, output=response.get("llmContent"))).event
    if kind == "prompt":  # What hooks said at the start is put in front of it.
        event = event._replace(text=event.text.rpartition("</hook_context>")[2].strip())
    elif kind == "outcome":
        exited = event.tool == "run_shell_command" and re.search(r"(?m)^Exit Code: [1-9]", event.text)
        event = event._replace(failed=bool(response.get("error") or exited))
    return report._replace(event=event)


def answer(report: Report, reply: Reply) -> Json:
    if reply.verdict == "deny":
        return {"decision": "deny", "reason": reply.reason, "systemMessage": reply.notice or reply.reason}
    return claude.answer(report, reply._replace(verdict="defer"))
