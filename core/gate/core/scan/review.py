"""Calling `review_diff`, once a scan has found nothing."""

from collections.abc import Iterator, Sequence

from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.results import Outcome
from gate.core.scan.scanner import Scanner
from gate.core.scan.stamping import stamp
from gate.core.scan.units import Job, Unit
from gate.core.session import Session
from gate.hookspecs import Finding, Skipped

_PLACES_SHOWN = 5


class _Diff:
    """`gate.hookspecs.Diff`."""

    def __init__(self, jobs: Sequence[Job], scanner: Scanner, outcome: Outcome) -> None:
        self._jobs = jobs
        self._scanner = scanner
        self.hints = [
            Finding(
                hint.rule, hint.message, hint.path, hint.line, hint.where, hint.value, hint=True, commit=hint.commit
            )
            for hint in outcome.hints
        ]

    def commits(self) -> Iterator[Unit]:
        for job in self._jobs:
            for unit in job.read():
                self._scanner.open_containers(unit)
                yield unit


def review(
    session: Session, reviewers: Sequence[Plugin], jobs: Sequence[Job], scanner: Scanner, outcome: Outcome
) -> None:
    """Add the reviewers' findings and failures to an outcome. If none of them looked, say where the hints lie."""
    diff = _Diff(jobs, scanner, outcome)
    reviewed = False
    for plugin in reviewers:
        answers: list[object] = []
        try:
            answers.extend(plugin.call("review_diff", (Finding, Skipped), diff=diff))
        except PluginError as error:
            outcome.fail(str(error))
        skips = [answer for answer in answers if isinstance(answer, Skipped)]
        for skip in skips:
            session.say(f"{plugin.name} did not review this: {skip.reason}")
        reviewed = reviewed or not skips
        for finding in answers:
            if isinstance(finding, Finding):
                outcome.results += stamp(Unit(), [(plugin.name, finding)], {})
    if diff.hints and not reviewed:
        places = list(dict.fromkeys(map(_place, diff.hints)))
        more = f" and {len(places) - _PLACES_SHOWN} more" if len(places) > _PLACES_SHOWN else ""
        session.say(f"no model reviewed the hints at {', '.join(places[:_PLACES_SHOWN])}{more}.")


def _place(hint: Finding) -> str:
    if hint.path:
        return f"{hint.path}:{hint.line}" if hint.line else hint.path
    return f"the {hint.where} of {hint.commit[:10]}" if hint.commit else f"a {hint.where}"
