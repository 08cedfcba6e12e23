"""Holding units back until the plugins that answered `Later` have had their say."""

from collections.abc import Iterator, Sequence

from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.content import size_of
from gate.core.scan.results import Outcome
from gate.core.scan.stamping import stamp
from gate.core.scan.units import Unit
from gate.hookspecs import Finding, Later

type Answers = Sequence[tuple[str, Finding | Later]]
_MOST_UNITS = 1000
_MOST_BYTES = 64 << 20


class Backlog:
    """Adds units' results to an outcome, in the order in which the units came."""

    def __init__(self, outcome: Outcome, plugins: Sequence[Plugin]) -> None:
        self._outcome = outcome
        self._plugins = {plugin.name: plugin for plugin in plugins}
        self._allow_comments = {plugin.name: plugin.about.allow_comments for plugin in plugins}
        self._waiting: list[tuple[Unit, Answers]] = []
        self._bytes = 0

    def add(self, unit: Unit, answers: Answers) -> None:
        must_wait = self._waiting or any(isinstance(answer, Later) for _, answer in answers)
        self._waiting.append((unit, answers))
        self._bytes += sum(size_of(content) for change in unit.changes for content in (change.new, *change.old))
        if not must_wait or len(self._waiting) >= _MOST_UNITS or self._bytes >= _MOST_BYTES:
            self.settle()

    def settle(self) -> None:
        waiting, self._waiting, self._bytes = self._waiting, [], 0
        for unit, answers in waiting:
            if findings := list(self._resolve(answers)):
                self._outcome.results += stamp(unit, findings, self._allow_comments)

    def _resolve(self, answers: Answers) -> Iterator[tuple[str, Finding]]:
        for name, answer in answers:
            try:
                for finding in self._plugins[name].collect(answer) if isinstance(answer, Later) else [answer]:
                    yield name, finding
            except PluginError as error:
                self._outcome.fail(str(error))
