"""The config files in force, merged under one rule: what is being judged can only tighten the judge."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gate.core.config import document, schema
from gate.core.config.keys import KEYS, VERSION
from gate.core.config.policy import REPOSITORY_CONFIG, Policy
from gate.core.config.schema import Place
from gate.core.storage.files import config_dir, read_if_present
from gate.hookspecs import File, GateError, Setting

PLUGINS = Setting("plugins", "map", "Each plugin's switch or settings.")
ENABLED = Setting("enabled", "bool", "Whether the plugin runs.")


def user_config_path() -> str:
    return os.path.join(config_dir(), "config.yaml")


class Layer:
    """One config file."""

    def __init__(self, file: File, read_sibling: Callable[[str], File | None]) -> None:
        self.trusted = file.trusted
        self.place = Place(file.name)
        self.read_sibling = read_sibling
        values = schema.mapping(document.parse(file), self.place)
        if isinstance(version := values.get("version"), int) and version > VERSION:
            raise self.place.child("version").error("this file is for a newer release of gate. Upgrade gate.")
        plugins = schema.mapping(values.pop("plugins", None), self.place.child("plugins"))
        self.values = schema.check(values, (*KEYS, PLUGINS), self.place)
        for index, entry in enumerate(self.values.get("allow", ())):
            if not any(entry[field] for field in ("fingerprint", "path", "rule")):
                raise self.place.child(f"allow[{index}]").error("give a fingerprint, a path or a rule.")
        self.switches: dict[str, bool] = {}
        self.options: dict[str, dict[str, Any]] = {}
        for name, entry in plugins.items():
            place = self.plugin_place(name)
            if not isinstance(entry, bool | dict):
                raise place.wrong_type(entry, "true, false or a mapping of settings", f'Try "{name}: true".')
            options = self.options[name] = (
                {"enabled": entry} if isinstance(entry, bool) else schema.mapping(entry, place)
            )
            switch = schema.check({"enabled": options.pop("enabled", None)}, [ENABLED], place)
            self.switches[name] = switch.get("enabled", True)

    @classmethod
    def from_disk(cls, path: str) -> Layer | None:
        """Read a file that the person wrote or named, and so trusts."""

        def read(name: str) -> File | None:
            data = read_if_present(name)
            return None if data is None else File(name, data, trusted=True)

        file = read(path)
        return file and cls(file, lambda name: read(os.path.join(os.path.dirname(path), os.path.expanduser(name))))

    def plugin_place(self, name: str) -> Place:
        return self.place.child("plugins").child(name)


class Config:
    """The user's config, then the repository's."""

    def __init__(self, layers: Iterable[Layer] = ()) -> None:
        self.layers = list(layers)
        self.ignored: list[Place] = []
        """The keys met so far that would loosen, in files that are not trusted."""
        self.values = self._merge(KEYS, [(layer, layer.values, layer.place) for layer in self.layers])
        self.switches: dict[str, tuple[bool, Place]] = {}
        """For each plugin that is mentioned, whether it is on, and which key says so."""
        for layer in self.layers:
            for name, on in layer.switches.items():
                if on or layer.trusted:
                    self.switches[name] = on, layer.plugin_place(name)
                else:
                    self.ignored.append(layer.plugin_place(name))

    @classmethod
    def load(cls, policy: Policy, named: str | None = None) -> Config:
        """Read the config. A `named` file takes the place of the repository's."""
        if named is not None:
            if not (second := Layer.from_disk(named)):
                raise GateError(f"--config: there is no file {named}.")
        else:
            file = policy.read(REPOSITORY_CONFIG)
            second = file and Layer(file, policy.read)
        return cls(filter(None, (Layer.from_disk(user_config_path()), second)))

    def plugin_settings(self, name: str, declared: tuple[Setting, ...]) -> dict[str, Any]:
        sections = [
            (layer, schema.check(layer.options[name], declared, layer.plugin_place(name)), layer.plugin_place(name))
            for layer in self.layers
            if name in layer.options
        ]
        return self._merge(declared, sections)

    def _merge(
        self, declared: tuple[Setting, ...], sections: Iterable[tuple[Layer, Mapping[str, Any], Place]]
    ) -> dict[str, Any]:
        merged = schema.defaults(declared)
        for layer, values, place in sections:
            for setting in declared:
                if (value := values.get(setting.name)) is None:
                    continue
                if not (layer.trusted or _tightens(setting, value)):
                    self.ignored.append(place.child(setting.name))
                elif not _may_set(layer, setting, value):
                    problem = f"only your own config may say this. Move it to {user_config_path()}."
                    raise place.child(setting.name).error(problem)
                elif setting.kind == "files":
                    merged[setting.name] += [_read(layer, path, place.child(setting.name)) for path in value]
                elif isinstance(value, list):
                    merged[setting.name] += value
                elif isinstance(value, dict):
                    merged[setting.name] |= value
                else:
                    merged[setting.name] = value
        return merged


def _tightens(setting: Setting, value: Any) -> bool:
    if isinstance(setting.tightens, bool):
        return setting.tightens
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return all(item in setting.tightens for item in items)


def _may_set(layer: Layer, setting: Setting, value: Any) -> bool:
    if setting.shareable is None or layer.place.file == user_config_path():
        return True
    return bool(re.fullmatch(setting.shareable, value))


def _read(layer: Layer, path: str, place: Place) -> File:
    if file := layer.read_sibling(path):
        return file
    raise place.error(f"there is no file {path}. Paths are relative to the config file.")
