"""Durable state: versioned JSON documents that are never overwritten unread."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
lazy import json

from gate.core.storage.files import locked, read_if_present, state_dir, write_atomically
from gate.hookspecs import GateError


class JsonStore:
    """`NAME.json` in the state directory. See `gate.hookspecs.Store`."""

    def __init__(self, name: str, version: int) -> None:
        self.path = os.path.join(state_dir(), f"{name}.json")
        self._version = version

    def read(self) -> dict[str, Any]:
        if (data := read_if_present(self.path)) is None:
            return {}
        try:
            document: dict[str, Any] = json.loads(data)
            newer = document["version"] > self._version
        except ValueError, KeyError, TypeError:
            raise GateError(f"{self.path} is damaged. Restore it, or move it away to start afresh.") from None
        if newer:
            raise GateError(f"{self.path} was written by a newer release of gate. Upgrade gate.")
        return document

    @contextmanager
    def update(self) -> Iterator[dict[str, Any]]:
        with locked(self.path):
            document = self.read()
            yield document
            text = json.dumps({**document, "version": self._version}, indent=1, sort_keys=True)
            write_atomically(self.path, f"{text}\n".encode())
