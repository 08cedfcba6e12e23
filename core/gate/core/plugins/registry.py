"""The installed plugins, as the config turns them on and off."""

from collections.abc import Callable, Iterator

from gate.core.config.layers import Config, user_config_path
from gate.core.console import nearest, suggest
from gate.core.plugins.discovery import Installed
from gate.core.plugins.plugin import Plugin
from gate.hookspecs import GateError, Host


class Registry:
    """Every installed plugin, in order of name."""

    def __init__(self, config: Config, make_host: Callable[[str], Host]) -> None:
        installed = Installed()
        self._plugins = {entry.name: Plugin(entry, installed, config, make_host) for entry in installed.entry_points}
        for layer in config.layers:
            for name, on in layer.switches.items():
                # Turning off what this machine lacks is harmless, unless it is a slip for something that it has.
                if name not in self._plugins and ((meant := nearest(name, self._plugins, cutoff=0.8)) or on):
                    mine = layer.place.file == user_config_path()
                    way_out = f"run: gate plugins disable {name}" if mine else "remove this key."
                    fix = f'Did you mean "{meant}"?' if meant else f"Install it beside gate, or {way_out}"
                    raise layer.plugin_place(name).error(f"no such plugin is installed. {fix}")
        for name in config.switches.keys() & self._plugins.keys():
            if (plugin := self._plugins[name]).enabled and not plugin.problem:
                _ = plugin.settings  # A mistake is reported now, whichever hook is about to run.

    def __iter__(self) -> Iterator[Plugin]:
        return iter(self._plugins.values())

    def named(self, name: str) -> Plugin:
        if name not in self._plugins:
            raise GateError(f'there is no plugin "{name}". {suggest(name, self._plugins)}')
        return self._plugins[name]

    def enabled(self, hook: str) -> list[Plugin]:
        """Return the plugins that are on and implement a hook. See also `broken`."""
        return [plugin for plugin in self if plugin.enabled and hook in plugin.hooks]

    def broken(self) -> list[Plugin]:
        """Return the plugins that are on and cannot be loaded. Nobody knows what they would have said."""
        return [plugin for plugin in self if plugin.enabled and plugin.problem]
