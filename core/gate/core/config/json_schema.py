"""The config's JSON Schema, for editors. It is made from the same `Setting`s that gate checks a config against."""

from collections.abc import Iterable, Mapping
from typing import Any

from gate.core.config.keys import KEYS, VERSION
from gate.core.config.layers import ENABLED, PLUGINS
from gate.hookspecs import About, Setting

_SCALARS = {"bool": "boolean", "int": "integer", "number": "number", "text": "string"}
_YAML_BOOLEANS = {"on": True, "off": False}


def json_schema(plugins: Mapping[str, About]) -> dict[str, Any]:
    schema = _object(KEYS)
    schema["type"] = ["object", "null"]
    schema["properties"]["version"]["maximum"] = VERSION
    schema["properties"][PLUGINS.name] = {
        "description": PLUGINS.help,
        "type": ["object", "null"],
        "properties": {
            name: {"description": about.summary, **_object((ENABLED, *about.settings)), "type": ["boolean", "object"]}
            for name, about in plugins.items()
        },
        "additionalProperties": {"type": ["boolean", "object"]},  # A plugin that only some machines have.
    }
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "gate's configuration", **schema}


def _object(settings: Iterable[Setting]) -> dict[str, Any]:
    properties = {setting.name: _property(setting) for setting in settings}
    required = {"required": names} if (names := [setting.name for setting in settings if setting.required]) else {}
    return {"type": "object", "properties": properties, **required, "additionalProperties": False}


def _property(setting: Setting) -> dict[str, Any]:
    choices = [*setting.choices, *(_YAML_BOOLEANS[word] for word in setting.choices if word in _YAML_BOOLEANS)]
    item: dict[str, Any] = {"enum": choices} if choices else {"type": _SCALARS.get(setting.kind, "string")}
    if setting.kind in _SCALARS:
        default = {} if setting.default is None else {"default": setting.default}
        return {"description": setting.help, **item, **default}
    if setting.kind == "map":  # A key with nothing under it yet is null.
        return {"description": setting.help, "type": ["object", "null"], "additionalProperties": item}
    items = _object(setting.fields) if setting.kind == "records" else item
    return {"description": setting.help, "type": ["array", "null"], "items": items}
