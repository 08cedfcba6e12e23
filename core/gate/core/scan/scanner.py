"""Putting units before the plugins."""

from collections.abc import Callable, Iterator, Sequence

from gate.core.failures import describe
from gate.core.git.repository import Repository
from gate.core.matching.matcher import Matcher
from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.containers import Containers, format_of
from gate.core.scan.content import size_of
from gate.core.scan.results import CORE, Outcome
from gate.core.scan.search import Search
from gate.core.scan.units import FileChange, Job, Unit
from gate.hookspecs import Finding, GateError, Later, Match, Pattern, Phrase


def declared_patterns(plugins: Sequence[Plugin], outcome: Outcome) -> Iterator[tuple[str, Pattern | Phrase]]:
    for plugin in plugins:
        try:
            for pattern in plugin.call("declare_patterns", (Pattern, Phrase)):
                yield plugin.name, pattern  # type: ignore[misc]
        except PluginError as error:
            outcome.fail(str(error))


class Scanner:
    """Runs some `scan_commit` plugins. Building it compiles or loads their patterns."""

    def __init__(self, repository: Repository | None, plugins: Sequence[Plugin]) -> None:
        self._containers = Containers(repository)
        self.setup = Outcome()
        """Holds the errors of plugins that could not say what to look for."""
        self.matcher = Matcher(declared_patterns(plugins, self.setup))
        self._search = Search(self.matcher)
        self._plugins = [
            (plugin, plugin.takes("scan_commit", "commit") or not plugin.takes("scan_commit", "matches"))
            # Of two that find the same value the first is reported, so turning a plugin on changes no fingerprint.
            for plugin in sorted(plugins, key=lambda plugin: not plugin.about.enabled)
        ]
        self._allow_comments = {plugin.name: plugin.about.allow_comments for plugin in plugins}

    def run(self, job: Job, on_unit: Callable[[], object]) -> Outcome:
        """Scan a job. Whatever goes wrong is recorded, and what was found until then is kept."""
        outcome, backlog = Outcome(), None
        try:
            try:
                for unit in job.read():
                    if answers := self.scan(unit, outcome):
                        from gate.core.scan.backlog import Backlog

                        backlog = backlog or Backlog(outcome, self._allow_comments)
                        backlog.add(unit, answers)
                    on_unit()
            finally:
                if backlog:
                    backlog.settle()
        except (GateError, OSError) as error:
            outcome.fail(describe(error))
        return outcome

    def scan(self, unit: Unit, outcome: Outcome) -> list[tuple[str, Finding | Later]]:
        """Return each finding with its plugin's name. Counts and errors go into `outcome`."""
        outcome.commits += unit.id is not None
        findings: list[tuple[str, Finding | Later]] = [*self.open_containers(unit)]
        matches: list[Match] = []
        for text in unit.texts:
            outcome.bytes += len(text.text)
            matches += self._search.in_text(text)
        for change in unit.changes:
            if change.status == "added":
                matches += self._search.in_path(change)
            if change.status != "deleted" and change.new not in change.old:
                outcome.files += 1
                outcome.bytes += size_of(change.new)
                matches += self._search.in_content(change)
        for plugin, always in self._plugins:
            own = [m._replace(commit=unit) for m in matches if m.origin.plugin == plugin.name] if matches else ()
            if own or always:
                try:
                    for finding in plugin.call("scan_commit", (Finding, Later), commit=unit, matches=own):
                        findings.append((plugin.name, finding))  # type: ignore[arg-type]
                except PluginError as error:
                    outcome.fail(str(error))
        return findings

    def open_containers(self, unit: Unit) -> list[tuple[str, Finding]]:
        """Add the members of a unit's archives to its changes, and return findings for what could not be read."""
        members: list[FileChange] = []
        findings: list[tuple[str, Finding]] = []
        for change in unit.changes:
            if format_of(change.new) and not change.container and change.new not in change.old:
                inside, unreadable = self._containers.open(change)
                members += inside
                findings += ((CORE, finding) for finding in unreadable)
        if members:
            unit.changes = [*(change for change in unit.changes if not change.container), *members]
        return findings
