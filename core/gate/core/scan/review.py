"""Calling `review_diff`, once a scan has found nothing."""

from collections.abc import Iterator, Sequence

from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.results import Outcome, Result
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
        if findings := [answer for answer in answers if isinstance(answer, Finding)]:
            outcome.results += _stamp_in_place(diff, plugin, findings)
    if diff.hints and not reviewed:
        places = list(dict.fromkeys(map(_place, diff.hints)))
        more = f" and {len(places) - _PLACES_SHOWN} more" if len(places) > _PLACES_SHOWN else ""
        session.say(f"no model reviewed the hints at {', '.join(places[:_PLACES_SHOWN])}{more}.")


def _stamp_in_place(diff: _Diff, plugin: Plugin, findings: list[Finding]) -> Iterator[Result]:
    """Stamp each finding with the unit whose file it names, for archive members, moved lines and allow comments."""
    for unit in diff.commits():
        places = {(unit.id, change.path) for change in unit.changes}
        if own := [(plugin.name, finding) for finding in findings if (finding.commit, finding.path) in places]:
            yield from stamp(unit, own, {plugin.name: plugin.about.allow_comments})
            findings = [finding for finding in findings if (finding.commit, finding.path) not in places]
        if not any(finding.path for finding in findings):
            break
    for finding in findings:
        yield from stamp(Unit(), [(plugin.name, finding)], {})


def _place(hint: Finding) -> str:
    if hint.path:
        return f"{hint.path}:{hint.line}" if hint.line else hint.path
    return f"the {hint.where} of {hint.commit[:10]}" if hint.commit else f"a {hint.where}"
