"""What gate remembers of a plugin, so that it imports one only to call it."""

from importlib import import_module
from typing import Any, NamedTuple, Self

from gate.hookspecs import About, Setting


class EntryPoint(NamedTuple):
    name: str
    value: str
    distribution: str
    version: str

    @property
    def module(self) -> str:
        return self.value.partition("[")[0].partition(":")[0].strip()

    def load(self) -> Any:
        attributes = self.value.partition("[")[0].partition(":")[2]
        plugin: Any = import_module(self.module)
        for attribute in filter(None, attributes.strip().split(".")):
            plugin = getattr(plugin, attribute)
        return plugin


class Manifest(NamedTuple):
    about: About
    hooks: dict[str, list[tuple[str, tuple[str, ...]]]]
    """For each hook, the attribute name and argument names of every implementation."""
    stamps: dict[str, tuple[int, ...]]
    """The plugin's source files, as they were when this was read."""

    def to_plain(self) -> Any:
        return _plain(self)

    @classmethod
    def from_plain(cls, plain: Any) -> Self:
        about = About(*plain[0])
        return cls(about._replace(settings=_settings(about.settings)), *plain[1:])


def _plain(value: Any) -> Any:
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _settings(rows: tuple[Any, ...]) -> tuple[Setting, ...]:
    return tuple(setting._replace(fields=_settings(setting.fields)) for setting in map(Setting._make, rows))
