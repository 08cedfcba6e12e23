"""Reading and rewriting someone else's JSON file without losing anything in it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gate.core.agents.messages import Json
from gate.hookspecs import GateError, decode


@contextmanager
def about(path: str, advice: str = "") -> Iterator[None]:
    """Put a file's name to what is found wrong with it."""
    try:
        yield
    except GateError as error:
        raise GateError(f"{path}: {error}.{advice and ' '}{advice}") from None


def parse(data: bytes) -> Json:
    """Return a file's object. An empty file is an empty one."""
    text = decode(data)
    if "\ufffd" in text and "\ufffd".encode() not in data:
        raise GateError("it is not UTF-8")
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats) if text.strip() else {}
    except json.JSONDecodeError as error:
        cause = "a comment" if text.startswith(("//", "/*"), error.pos) else error.msg.lower()
        raise GateError(f"it is not valid JSON ({cause}, on line {error.lineno})") from None
    except ValueError, RecursionError:
        raise GateError("it is too deeply nested, or holds too long a number") from None
    if not isinstance(document, dict):
        raise GateError("it is not a JSON object")
    return document


def render(document: Json, like: bytes) -> bytes:
    """Return a document as UTF-8, with the indentation and line endings of an earlier version."""
    earlier = decode(like)
    indent = re.search(r'(?m)^([ \t]+)"', earlier)
    text = json.dumps(document, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    return text.replace("\n", "\r\n" if "\r\n" in earlier else "\n").encode(errors="backslashreplace")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    if len(fields := dict(pairs)) < len(pairs):
        raise GateError("an object in it has the same key twice")
    return fields
