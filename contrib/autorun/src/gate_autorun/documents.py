"""What the readers share. A file may hold anything at any key, so they take nothing about its shape for granted."""

import json
import re
from typing import Any, NamedTuple

_STRING = r'("(?:[^"\\]|\\.)*+")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])", re.DOTALL)


class Trigger(NamedTuple):
    """Something in a file that makes code run."""

    rule: str
    name: str
    """What the message calls it."""
    runs: str
    """What it runs. When this changes, the trigger is new again."""
    landmark: str
    """Text on its line."""


def load_json(text: str) -> dict[str, Any]:
    """Read JSON, with the comments and trailing commas that editors and agents accept."""
    try:
        return mapping(json.loads(text))
    except ValueError:
        return mapping(json.loads(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text))))


def mapping(value: object, *keys: str) -> dict[str, Any]:
    """Return the mapping under these keys, or an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, default=str)
