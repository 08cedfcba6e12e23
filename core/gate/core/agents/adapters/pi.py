"""pi, through the extension in `setup/shims`, which sends the common envelope and gets a `Reply` back."""

from typing import get_args

from gate.core.agents.messages import Json, Kind, Reply, Report, common_report, without_blanks


def read(payload: Json, agent: str = "pi") -> Report | None:
    if (kind := payload.get("event", "decision")) not in get_args(Kind.__value__):
        return None
    failed = payload.get("failed") if isinstance(payload.get("failed"), bool) else None
    report = common_report(agent, kind, payload, output=payload.get("output"), failed=failed)
    event = report.event._replace(worker=report.subagent or payload.get("attended") is False)
    return report._replace(event=event, prompts=agent == "pi" and payload.get("attended") is True)


def answer(report: Report, reply: Reply) -> Json:
    verdict = None if reply.verdict == "defer" else reply.verdict
    return without_blanks(verdict=verdict, reason=verdict and reply.reason, notice=reply.notice, context=reply.context)
