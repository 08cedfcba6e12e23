"""Codex runs a hook only while its config pins that very definition. gate reads those pins, and never writes one."""

import hashlib
import json
import os
import re
from collections.abc import Iterator

from gate.core.agents.messages import Json
from gate.core.agents.setup import entries

_DEFAULT_TIMEOUT = 600


def pins(path: str, document: Json, event: str) -> Iterator[tuple[str, str]]:
    """Yield each key under `hooks.state` that could pin gate's handler of an event, with the hash that it must hold."""
    name = re.sub(r"(?<=.)(?=[A-Z])", "_", event).lower()
    directory, file = os.path.split(path)
    groups = document.get("hooks", {}).get(event)
    for number, group in enumerate(groups if isinstance(groups, list) else ()):
        for index, handler in enumerate(entries.handlers(group)):
            if entries.is_gates(handler, "codex"):
                whole = {"async": False, "timeout": _DEFAULT_TIMEOUT} | handler
                identity = group | {"event_name": name, "hooks": [whole]}
                text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
                digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
                for spelling in dict.fromkeys((path, os.path.join(os.path.realpath(directory), file))):
                    yield f"{spelling}:{name}:{number}:{index}", f"sha256:{digest}"
