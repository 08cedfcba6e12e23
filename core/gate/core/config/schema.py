"""Checking config values against the `Setting`s that declare them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gate.core.console import suggest
from gate.hookspecs import GateError, Setting

SCALARS: dict[str, tuple[tuple[type, ...], str]] = {
    "bool": ((bool,), "true or false"),
    "int": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "text": ((str,), "text"),
}
_TYPE_NAMES = {bool: "true/false", int: "a number", float: "a number", str: "text", list: "a list", dict: "a mapping"}


class Place(NamedTuple):
    """A key in a file, for error messages."""

    file: str
    key: str = ""

    def child(self, name: object) -> Place:
        return Place(self.file, f"{self.key}.{name}" if self.key else str(name))

    def error(self, problem: str) -> GateError:
        return GateError(f"{self.file}: {self.key}: {problem}" if self.key else f"{self.file}: {problem}")

    def wrong_type(self, value: object, expected: str, advice: str = "") -> GateError:
        return self.error(f"expected {expected}, found {_TYPE_NAMES.get(type(value), 'nothing')}. {advice}".rstrip())


def mapping(value: object, place: Place) -> dict[str, Any]:
    """Return a YAML mapping. A key with nothing under it is an empty one."""
    if value is not None and not isinstance(value, dict):
        raise place.wrong_type(value, "a mapping", 'Write one "key: value" a line.')
    return {str(key): item for key, item in (value or {}).items()}


def check(values: Mapping[str, Any], declared: Iterable[Setting], place: Place) -> dict[str, Any]:
    """Return the values that are set, or raise for the first that is unknown, missing or of the wrong type."""
    settings = {setting.name: setting for setting in declared}
    for name in values:
        if name not in settings:
            raise place.child(name).error(f"unknown key. {suggest(name, settings)}")
    for setting in settings.values():
        if setting.required and values.get(setting.name) is None:
            raise place.error(f'"{setting.name}" is missing. {setting.help}')
    return {
        name: _check_value(value, settings[name], place.child(name))
        for name, value in values.items()
        if value is not None
    }


def defaults(declared: Iterable[Setting]) -> dict[str, Any]:
    def default(setting: Setting) -> Any:
        if setting.kind in SCALARS:
            return setting.default
        return (dict if setting.kind == "map" else list)(setting.default or ())

    return {setting.name: default(setting) for setting in declared}


def _check_value(value: Any, setting: Setting, place: Place) -> Any:
    if setting.kind in SCALARS:
        return _check_scalar(value, setting.kind, setting.choices, place)
    if setting.kind == "map":
        items = mapping(value, place).items()
        return {key: _check_scalar(item, "text", setting.choices, place.child(key)) for key, item in items}
    if not isinstance(value, list):
        raise place.wrong_type(value, "a list", 'Put each item on its own line, after "- ".')
    placed = [(item, Place(place.file, f"{place.key}[{index}]")) for index, item in enumerate(value)]
    if setting.kind == "records":
        return [defaults(setting.fields) | check(mapping(item, at), setting.fields, at) for item, at in placed]
    return [_check_scalar(item, "text", setting.choices, at) for item, at in placed]


def _check_scalar(value: Any, kind: str, choices: tuple[str, ...], place: Place) -> Any:
    if choices:
        # YAML reads a bare `off` as false.
        word = ("on" if value else "off") if isinstance(value, bool) else str(value).lower()
        if word not in choices:
            raise place.error(f"not a known choice. {suggest(word, choices)}")
        return word
    types, expected = SCALARS[kind]
    if type(value) not in types:
        scalar = not isinstance(value, list | dict | None)
        quoted = isinstance(value, str) and (value.lower() in ("true", "false") or value.lstrip("-")[:1].isdigit())
        advice = "Put it in quotes." if kind == "text" else "Write it without quotes." if quoted else ""
        raise place.wrong_type(value, expected, advice if scalar else "")
    if kind == "text" and ("\0" in value or value.encode(errors="replace").decode() != value):
        raise place.error("an escape in it names no character. Put it in single quotes, which keep backslashes.")
    return value
