"""Fingerprints: names for findings that survive a rebase and give nothing away."""

import hmac
import os
from functools import cache

from gate.core.scan.results import Result
from gate.core.storage.store import JsonStore

LENGTH = 16


def fingerprint(result: Result) -> str:
    """Hash the rule and the value. A value that could be guessed is hashed under this user's private key."""
    return _digest(_private_key() if result.guessable else b"", result)[:LENGTH]


def salt_of(fingerprint: str) -> str:
    """Return a key for one finding alone, which can be given away where the private key cannot."""
    return hmac.digest(_private_key(), f"salt {fingerprint}".encode(), "sha256").hex()


def proof(result: Result, salt: str) -> str:
    """Return what another machine can know a finding by, given the salt."""
    return _digest(bytes.fromhex(salt), result)


def _digest(key: bytes, result: Result) -> str:
    return hmac.digest(key, f"{result.rule}\0{result.subject}".encode(errors="backslashreplace"), "sha256").hex()


@cache
def _private_key() -> bytes:
    store = JsonStore("key", 1)
    if "key" not in (document := store.read()):
        with store.update() as document:
            document.setdefault("key", os.urandom(32).hex())
    return bytes.fromhex(document["key"])
