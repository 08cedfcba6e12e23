"""Putting units before the plugins."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gate.core.failures import describe
from gate.core.git.repository import Repository
from gate.core.matching.matcher import Matcher
from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.containers import Containers, format_of
from gate.core.scan.content import size_of
from gate.core.scan.declared import declared_patterns
from gate.core.scan.results import CORE, Outcome
from gate.core.scan.search import Search
from gate.core.scan.shelf import Shelf
from gate.core.scan.units import FileChange, Job, Unit
from gate.hookspecs import Finding, GateError, Later, Match
lazy from gate.core.scan.backlog import Backlog

type Answers = list[tuple[str, Finding | Later]]
_BATCH_BYTES = 2 << 20
_BATCH_UNITS = 200


class Scanner:
    """Runs some `scan_commit` plugins. Building it compiles or loads their patterns."""

    def __init__(self, repository: Repository | None, plugins: Sequence[Plugin]) -> None:
        self._containers = Containers(repository)
        self.setup = Outcome()
        """Holds the errors of plugins that could not say what to look for."""
        self.matcher = Matcher(declared_patterns(plugins, self.setup))
        for error in self.matcher.errors:
            self.setup.fail(error)
        self._plugins = [
            (plugin, plugin.takes("scan_commit", "commit") or not plugin.takes("scan_commit", "matches"))
            # Of two that find the same value the first is reported, so turning a plugin on changes no fingerprint.
            for plugin in sorted(plugins, key=lambda plugin: not plugin.about.enabled)
        ]
        self._always = [entry for entry in self._plugins if entry[1]]

    def run(self, job: Job, on_unit: Callable[[], object]) -> Outcome:
        """Scan a job. Whatever goes wrong is recorded, and what was found until then is kept."""
        outcome, backlog = Outcome(), None
        try:
            try:
                for unit, answers in self.scan(job.read(), outcome):
                    if answers:
                        backlog = backlog or Backlog(outcome, [plugin for plugin, _ in self._plugins])
                        backlog.add(unit, answers)
                    on_unit()
            finally:
                if backlog:
                    backlog.settle()
        except (GateError, OSError) as error:
            outcome.fail(describe(error))
        return outcome

    def scan(self, units: Iterable[Unit], outcome: Outcome) -> Iterator[tuple[Unit, Answers]]:
        """Yield each unit with its findings and their plugins' names. Counts and errors go into `outcome`."""
        search, remaining = Search(self.matcher), iter(units)
        while batch := self._read_batch(remaining, search, outcome):
            matches = search.matches()
            for unit, answers in batch:
                self._ask_plugins(unit, matches.get(unit, ()), answers, outcome)
                yield unit, answers

    def _read_batch(self, units: Iterator[Unit], search: Search, outcome: Outcome) -> list[tuple[Unit, Answers]]:
        """Put units up for searching, and return them with the findings for what they hold that cannot be read."""
        batch: list[tuple[Unit, Answers]] = []
        full_at = outcome.bytes + _BATCH_BYTES
        for unit in units:
            batch.append((unit, self.open_containers(unit)))
            search.add_texts(unit)
            outcome.commits += unit.id is not None
            outcome.bytes += len(unit.texts[0].text) if unit.texts else 0
            for change in unit.changes:
                if change.status == "added":
                    search.add_path(unit, change)
                if change.status != "deleted" and change.new not in change.old:
                    outcome.files += 1
                    outcome.bytes += size_of(change.new)
                    search.add_content(unit, change)
            if outcome.bytes >= full_at or len(batch) >= _BATCH_UNITS:
                break
        return batch

    def _ask_plugins(self, unit: Unit, matches: Sequence[Match], answers: Answers, outcome: Outcome) -> None:
        for plugin, always in self._plugins if matches else self._always:
            own = [m._replace(commit=unit) for m in matches if m.origin.plugin == plugin.name] if matches else ()
            if own or always:
                try:
                    for answer in plugin.call("scan_commit", (Finding, Later), commit=unit, matches=own):
                        answers.append((plugin.name, answer))  # type: ignore[arg-type]
                except PluginError as error:
                    outcome.fail(str(error))

    def open_containers(self, unit: Unit) -> Answers:
        """Add the members of a unit's archives to its changes, and return findings for what could not be read."""
        members: list[FileChange] = []
        findings: Answers = []
        shelf = None
        for change in unit.changes:
            if format_of(change.new) and not change.container and change.new not in change.old:
                inside, unreadable = self._containers.open(change, shelf := shelf or Shelf())
                members += inside
                findings += ((CORE, finding) for finding in unreadable)
        if members:
            unit.changes = [*(change for change in unit.changes if not change.container), *members]
        return findings
