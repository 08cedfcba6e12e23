"""Cursor. It may ignore an `ask`, and takes silence for a failure, so whatever is not refused is told to go on."""

from gate.core.agents.messages import Json, Kind, Reply, Report, as_object, common_report, text_at, without_blanks

_SHELL = "beforeShellExecution"
_KINDS: dict[str, Kind] = {
    "sessionStart": "start",
    "beforeSubmitPrompt": "prompt",
    _SHELL: "decision",
    "preToolUse": "decision",
    "postToolUse": "outcome",
    "postToolUseFailure": "outcome",
}


def read(payload: Json) -> Report | None:
    name = text_at(payload, "hook_event_name") or ("preToolUse" if "tool_name" in payload else _SHELL)
    if name not in _KINDS:
        return None
    if name == _SHELL:
        payload = payload | {"tool_name": "Shell", "tool_input": {"command": payload.get("command")}}
    result = as_object(payload.get("tool_output"))
    output = [result or payload.get("tool_output"), payload.get("error_message")]
    failed = name.endswith("Failure") or bool(result.get("exitCode"))
    report = common_report("cursor", _KINDS[name], payload, output=output, failed=failed)
    background = payload.get("is_background_agent") is True
    return report._replace(event=report.event._replace(worker=report.subagent or background))


def answer(report: Report, reply: Reply) -> Json:
    if report.event.kind == "prompt":
        return {"continue": True}
    if report.event.kind != "decision":
        return without_blanks(additional_context=reply.context)
    if reply.verdict == "deny":
        return {"permission": "deny", "user_message": reply.reason, "agent_message": reply.reason}
    return without_blanks(permission="allow", user_message=reply.notice)
