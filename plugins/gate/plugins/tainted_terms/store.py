"""The tainted terms, each with the time at which it was last added."""

import time
from collections.abc import Collection, Iterable
from typing import Any

from gate.hookspecs import GateError, Host, Store

MOST_TERMS = 10_000
DAY_SECONDS = 86_400
_VERSION = 1


def live(host: Host, days: int) -> dict[str, float]:
    """Return the terms that have not expired."""
    return _live(_store(host).read(), days)


def add(host: Host, tokens: Iterable[str], days: int) -> tuple[int, int]:
    """Add or renew terms. Return how many are new, and how many of the oldest had to make room."""
    with _store(host).update() as document:
        terms = _live(document, days)
        spellings = {term.casefold(): term for term in terms}
        before, now = len(terms), int(time.time())
        for token in tokens:
            terms[spellings.setdefault(token.casefold(), token)] = now
        document["terms"] = dict(sorted(terms.items(), key=lambda item: item[1])[-MOST_TERMS:])
    return len(terms) - before, max(len(terms) - MOST_TERMS, 0)


def remove(host: Host, tokens: Collection[str] | None = None) -> int:
    """Remove the given terms, or all. Return how many there were."""
    unwanted = {token.casefold() for token in tokens or ()}
    with _store(host).update() as document:
        terms = document.get("terms", {})
        kept = {term: added for term, added in terms.items() if tokens and term.casefold() not in unwanted}
        document["terms"] = kept
    return len(terms) - len(kept)


def forget_published(host: Host, tokens: Collection[str]) -> None:
    """Remove those of the terms that a public remote confirms it has on its default branch."""
    if tokens and host.target.public and (published := host.published(tokens)):
        remove(host, published)


def _store(host: Host) -> Store:
    return host.store("taint", _VERSION)


def _live(document: dict[str, Any], days: int) -> dict[str, float]:
    if days < 1:
        raise GateError("plugins.tainted-terms.days must be at least 1.")
    oldest = time.time() - days * DAY_SECONDS
    return {term: added for term, added in document.get("terms", {}).items() if added > oldest}
