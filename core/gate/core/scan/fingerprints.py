"""Fingerprints: names for findings that survive a rebase and give nothing away."""

import hmac
import os
from functools import cache

from gate.core.scan.results import Result
from gate.core.storage.store import JsonStore

LENGTH = 16


def fingerprint(result: Result) -> str:
    """Hash the rule and the value. A value that could be guessed is hashed under this user's private key."""
    text = f"{result.rule}\0{result.subject}".encode(errors="backslashreplace")
    key = _private_key() if result.guessable else b""
    return hmac.digest(key, text, "sha256").hex()[:LENGTH]


@cache
def _private_key() -> bytes:
    store = JsonStore("key", 1)
    if "key" not in (document := store.read()):
        with store.update() as document:
            document.setdefault("key", os.urandom(32).hex())
    return bytes.fromhex(document["key"])
