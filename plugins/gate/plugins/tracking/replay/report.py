"""Adding a replay up, and printing it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from gate.hookspecs import Host
from gate.plugins.tracking import periods
from gate.plugins.tracking.log.credentials import mask_credentials
from gate.plugins.tracking.replay.judging import Replayed
from gate.plugins.tracking.words import count, table

_VERDICTS = ("deny", "ask", "allow", "defer")
_SHOWN_CHARACTERS = 120


def summarise(replayed: Sequence[Replayed], limit: int, host: Host) -> dict[str, Any]:
    """Return the report, all of which is safe to print."""
    groups: dict[tuple[str, str], list[Replayed]] = {}
    for each in replayed:
        groups.setdefault(each.judgement[:2], []).append(each)
    order = sorted(groups, key=lambda key: (_VERDICTS.index(key[0]), -len(groups[key]), key))
    stopped = sorted((each for each in replayed if each.judgement.verdict in ("ask", "deny")), key=_time)
    verdicts = Counter(each.judgement.verdict for each in replayed)
    return {
        **_totals(replayed),
        "sessions": len({each.call[:2] for each in replayed}),
        "agents": dict(Counter(each.call.agent for each in replayed).most_common()),
        "prompts_estimated": sum(each.before and each.call.prompted is None for each in replayed),
        "prompts_from_ask_rules": sum(each.after and each.judgement.verdict == "allow" for each in replayed),
        "verdicts": {verdict: verdicts[verdict] for verdict in _VERDICTS},
        "rules": [{"rule": rule, "verdict": verdict, **_totals(groups[verdict, rule])} for verdict, rule in order],
        "stopped": [_stop(each, host) for each in stopped[-limit:]],
    }


def _time(each: Replayed) -> str:
    return each.call.time


def _totals(replayed: Sequence[Replayed]) -> dict[str, int]:
    return {
        "commands": len(replayed),
        "prompts_before": sum(each.before for each in replayed),
        "prompts_after": sum(each.after for each in replayed),
    }


def _stop(each: Replayed, host: Host) -> dict[str, Any]:
    call, judgement = each
    return {
        "time": call.time or None,
        "agent": call.agent,
        "session": host.redact(call.session),
        "worker": call.scene.worker,
        "directory": host.redact(call.scene.directory),
        "verdict": judgement.verdict,
        "rule": judgement.rule,
        "command": mask_credentials(host.redact(call.command)),
    }


def lines(report: dict[str, Any]) -> Iterator[str]:
    agents = ", ".join(f"{agent} {number:,}" for agent, number in report["agents"].items())
    asked, denied = report["verdicts"]["ask"], report["verdicts"]["deny"]
    yield f"Replayed {count(report['commands'], 'command')} ({agents}) from {count(report['sessions'], 'session')}.\n"
    yield f"Prompts before: {report['prompts_before']:,}" + _aside(
        report["prompts_estimated"], "estimated from today's permission rules"
    )
    yield f"Prompts after:  {report['prompts_after']:,}" + _aside(
        report["prompts_from_ask_rules"], "only because your own ask rules outrank gate's allow"
    )
    yield f"Stopped:        {asked + denied:,} ({asked:,} asked about, {denied:,} denied)\n"
    numbers = ("commands", "prompts_before", "prompts_after")
    rows = [(row["rule"], row["verdict"], *(f"{row[key]:>{len(key)},}" for key in numbers)) for row in report["rules"]]
    yield from table([("rule", "verdict", *(key.replace("_", " ") for key in numbers)), *rows])
    if stopped := report["stopped"]:
        some = f" (the newest {len(stopped):,}. For all, add: --limit 0)" if len(stopped) < asked + denied else ""
        yield f"\nWould have been stopped{some}:"
        yield from table(list(map(_row, stopped)))


def _aside(number: int, why: str) -> str:
    return f" ({number:,} {why})" if number else ""


def _row(stop: dict[str, Any]) -> tuple[str, ...]:
    command = stop["command"]
    return (
        periods.local(stop["time"] or ""),
        stop["agent"] + (" worker" if stop["worker"] else ""),
        stop["verdict"],
        stop["rule"],
        command if len(command) <= _SHOWN_CHARACTERS else f"{command[:_SHOWN_CHARACTERS]}...",
    )
