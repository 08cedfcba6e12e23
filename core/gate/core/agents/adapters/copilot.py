"""Copilot CLI. Its payloads do not name their event, or say whether a person is there to be asked."""

import re

from gate.core.agents.messages import Json, Kind, Reply, Report, as_object, common_report, text_at, without_blanks

# The first of these fields that a payload has tells its event. Claude's hooks get them in snake case.
_KINDS: dict[str, Kind] = {
    "toolResult": "outcome",
    "tool_result": "outcome",
    "error": "outcome",
    "toolName": "decision",
    "tool_name": "decision",
    "prompt": "prompt",
    "source": "start",
}


def read(payload: Json) -> Report | None:
    if not (kind := next((kind for field, kind in _KINDS.items() if field in payload), None)):
        return None
    result = as_object(payload.get("toolResult") or payload.get("tool_result"))
    output = [text_at(result, "textResultForLlm", "text_result_for_llm"), payload.get("error")]
    report = common_report("copilot", kind, payload, output=output)
    if kind != "outcome":
        return report
    exited = re.search(r"exit code [1-9]\d*>\s*\Z", report.event.text)
    return report._replace(
        event=report.event._replace(failed=text_at(result, "resultType", "result_type") != "success" or bool(exited))
    )


def answer(report: Report, reply: Reply) -> Json:
    if reply.verdict == "defer":
        return without_blanks(additionalContext=reply.context)
    return {"permissionDecision": reply.verdict, "permissionDecisionReason": reply.reason}
