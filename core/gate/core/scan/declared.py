"""What the plugins ask the matcher to look for."""

from collections.abc import Iterator, Sequence

from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.results import Outcome
from gate.hookspecs import Pattern, Phrase


def declared_patterns(plugins: Sequence[Plugin], outcome: Outcome) -> Iterator[tuple[str, Pattern | Phrase]]:
    for plugin in plugins:
        try:
            for pattern in plugin.call("declare_patterns", (Pattern, Phrase)):
                yield plugin.name, pattern  # type: ignore[misc]
        except PluginError as error:
            outcome.fail(str(error))
