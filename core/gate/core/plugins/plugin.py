"""One plugin, behind its own error boundary."""

import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from gate.core.config.layers import Config
from gate.core.failures import describe
from gate.core.plugins.discovery import Installed
from gate.core.plugins.manifest import EntryPoint, Manifest
from gate.core.plugins.results import flaw_in
from gate.core.plugins.watchdog import Watchdog
from gate.hookspecs import About, Finding, GateError, Host, Later, Settings

# How many times `plugin_timeout` a hook may take, if not once. A subcommand has a person to stop it.
_PATIENCE = {"review_diff": 10, "refresh_visibility": 10, "run_subcommand": 0}
_PATIENCE_FOR_LATER = 10


class PluginError(GateError):
    """A plugin cannot be loaded, or has crashed."""


class Plugin:
    """An installed plugin. Its module is imported when one of its hooks is first called."""

    def __init__(
        self, entry_point: EntryPoint, installed: Installed, config: Config, make_host: Callable[[str], Host]
    ) -> None:
        self.name = entry_point.name
        self.entry_point = entry_point
        self._installed = installed
        self._config = config
        self._host = make_host(self.name)
        self._seconds: int = config.values["plugin_timeout"]

    @cached_property
    def _manifest(self) -> Manifest | PluginError:
        rivals = [entry.distribution for entry in self._installed.entry_points if entry.name == self.name]
        if len(rivals) > 1:
            return PluginError(
                f"plugin {self.name} comes from both {' and '.join(rivals)}."
                " Uninstall one that you added, or rename its entry point."
            )
        try:
            with Watchdog(self._seconds):
                return self._installed.manifest(self.entry_point)
        except (Exception, SystemExit) as error:
            cause = describe(error)
            return PluginError(
                f"plugin {self.name} ({self.entry_point.distribution}) cannot be loaded: {cause}"
                f"{'' if cause.endswith(('.', '?')) else '.'} Repair it, or run: gate plugins disable {self.name}"
            )

    @property
    def problem(self) -> PluginError | None:
        """Why the plugin cannot be loaded, if so. It then has no hooks, and every caller must treat that as failure."""
        return self._manifest if isinstance(self._manifest, PluginError) else None

    @property
    def about(self) -> About:
        return About() if isinstance(self._manifest, PluginError) else self._manifest.about

    @cached_property
    def hooks(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        return {} if isinstance(self._manifest, PluginError) else self._manifest.hooks

    @property
    def enabled(self) -> bool:
        switch = self._config.switches.get(self.name)
        return switch[0] if switch else self.about.enabled

    @cached_property
    def settings(self) -> Settings:
        return self._config.plugin_settings(self.name, self.about.settings)

    def takes(self, hook: str, argument: str) -> bool:
        return any(argument in arguments for _, arguments in self.hooks.get(hook, ()))

    def call[T](self, hook: str, expected: type[T] | tuple[type[T], ...], **arguments: Any) -> Iterator[T]:
        """Yield what the hook returns or yields, each checked to be of an `expected` type, or raise `PluginError`."""
        arguments["settings"], arguments["host"] = self.settings, self._host
        return self._guarded(hook, expected, _PATIENCE.get(hook, 1), self._implementations(hook, arguments))

    def collect(self, later: Later) -> Iterator[Finding]:
        """Yield the findings that `scan_commit` put off, or raise `PluginError`."""
        return self._guarded("scan_commit", Finding, _PATIENCE_FOR_LATER, (call() for call in [later.findings]))

    def _implementations(self, hook: str, arguments: dict[str, Any]) -> Iterator[Any]:
        for attribute, names in self.hooks.get(hook, ()):
            yield getattr(self._object, attribute)(*[arguments[name] for name in names])

    def _guarded[T](
        self, hook: str, expected: type[T] | tuple[type[T], ...], patience: int, answers: Iterator[Any]
    ) -> Iterator[T]:
        # A stray print would corrupt a JSON report, or the answer to an agent.
        stdout, chatter = sys.stdout, sys.stdout if hook == "run_subcommand" else sys.stderr
        results: list[Any] = []
        failure = None
        try:
            sys.stdout = chatter
            with Watchdog(self._seconds * patience):
                for answer in answers:
                    if answer is not None:
                        single = isinstance(answer, (expected, dict)) or not hasattr(answer, "__iter__")
                        results += (answer,) if single else answer
        except (Exception, SystemExit) as error:
            if hook == "run_subcommand" and isinstance(error, GateError | SystemExit | BrokenPipeError):
                raise
            failure = describe(error)
        finally:
            sys.stdout = stdout
        for result in results:
            if not isinstance(result, expected):
                wanted = " or ".join(
                    kind.__name__ for kind in (expected if isinstance(expected, tuple) else [expected])
                )
                failure = f"each result must be {wanted}, not {type(result).__name__}."
            elif flaw := flaw_in(result):
                failure = flaw
            else:
                yield result
        if failure:
            raise PluginError(f"plugin {self.name} failed in {hook}: {failure}")

    @cached_property
    def _object(self) -> Any:
        return self.entry_point.load()
