"""A whole scan: choosing the plugins, running the jobs, and applying what people have allowed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from gate.core.plugins.plugin import Plugin
from gate.core.report.progress import Progress
from gate.core.scan.parallel import run_jobs
from gate.core.scan.results import Outcome
from gate.core.scan.units import FileChange, Job, Unit
from gate.core.session import Session
from gate.hookspecs import Finding, GateError, Target, Text
lazy from gate.core.scan.allowances import Allowances
lazy from gate.core.scan.fingerprints import fingerprint
lazy from gate.core.scan.review import review
lazy from gate.core.scan.scanner import Scanner


class Scan:
    """The leak plugins that apply to the session's target, ready to run."""

    def __init__(self, session: Session, only: Collection[str] = (), skip: Collection[str] = ()) -> None:
        """`only` runs the named plugins, even those that are off, and no others."""
        self._session = session
        for name in (*only, *skip):
            session.plugins.named(name)
        chosen = [
            plugin
            for plugin in session.plugins
            if plugin.name not in skip and (plugin.name in only if only else plugin.enabled)
        ]
        self._broken = [str(plugin.problem) for plugin in chosen if plugin.problem]
        self._scanners = self._for_target(chosen, "scan_commit")
        self.reviewers = self._for_target(chosen, "review_diff")
        for name in set(only) - {plugin.name for plugin in (*self._scanners, *self.reviewers)}:
            if not (plugin := session.plugins.named(name)).problem:
                reads = plugin.hooks.keys() & {"scan_commit", "review_diff"}
                if not reads:
                    raise GateError(f"--only: plugin {name} does not scan.")
                session.say(f"{name} checks public targets only, and this one is private. See --public.")
        session.say_what_was_ignored()

    @cached_property
    def _scanner(self) -> Scanner:
        return Scanner(self._session.repository, self._scanners)

    def load(self) -> None:
        """Load the patterns now, for a caller that would otherwise be waiting."""
        _ = self._scanner

    def find(self, jobs: Sequence[Job]) -> Outcome:
        """Run `scan_commit` over the jobs."""
        jobs = [job for job in jobs if job.size]
        with Progress(sum(job.size for job in jobs)) as progress:
            outcome = run_jobs(jobs, lambda: self._scanner.run, progress.advance)
        for cause in (*self._broken, *self._scanner.setup.errors):
            outcome.fail(cause)
        self._apply_allowances(outcome)
        return outcome

    def review(self, jobs: Sequence[Job], outcome: Outcome) -> None:
        """Run `review_diff`, if the outcome is clean so far."""
        if not outcome.status and (outcome.results or (self.reviewers and outcome.bytes)):
            review(self._session, self.reviewers, jobs, self._scanner, outcome)
            self._apply_allowances(outcome)

    def _for_target(self, plugins: Iterable[Plugin], hook: str) -> list[Plugin]:
        return [
            plugin
            for plugin in plugins
            if hook in plugin.hooks
            and (not (plugin.about.public_only or hook == "review_diff") or self._session.target.public)
        ]

    def _apply_allowances(self, outcome: Outcome) -> None:
        if not outcome.results:
            return
        self._session.redactor.learn(result.value for result in outcome.results if result.value)
        results = [result._replace(fingerprint=fingerprint(result)) for result in outcome.results]
        outcome.results = Allowances(self._session).remaining(results, public=self._session.target.public)
        outcome.allowed += len(results) - len(outcome.results)


def scan_for_plugin(
    session: Session, texts: Iterable[Text], files: Mapping[str, bytes], target: Target
) -> list[Finding]:
    """Do `Host.scan`."""
    unit = Unit(texts=list(texts), changes=[FileChange(path, data) for path, data in files.items()])
    usual, session.target = session.target, target
    try:
        outcome = Scan(session).find([Job.of(unit)])
    finally:
        session.target = usual
    if outcome.errors:
        raise GateError(outcome.errors[0])
    shown = map(session.redactor.redact_result, outcome.findings)
    return [Finding(each.rule, each.message, each.path, each.line, each.where, fix=each.fix) for each in shown]
