"""The terms: where they come from, and how they are stored."""

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple
lazy from unicodedata import normalize

from gate.hookspecs import GateError, Host, Settings, Store, decode

VERSION = 1
_FEWEST_BYTES = 3
_MOST_CHARACTERS = 200


class Term(NamedTuple):
    text: str
    belongs_in: tuple[str, ...] = ()
    """The keys of the remotes where it is not confidential, or globs over them."""

    @property
    def key(self) -> str:
        """What all its spellings share."""
        return "".join(filter(str.isalnum, normalize("NFKC", self.text).casefold()))


def store(host: Host) -> Store:
    return host.store("terms", VERSION)


def from_document(document: dict[str, Any]) -> list[Term]:
    return [Term(entry["text"], tuple(entry["belongs_in"])) for entry in document.get("terms", ())]


def stored(document: dict[str, Any]) -> list[Term]:
    """Return the store's own terms, and those that each sender's last export held."""
    return [term for part in (document, *document.get("imported", {}).values()) for term in from_document(part)]


def united(terms: Iterable[Term]) -> dict[str, Term]:
    """Join several people's lists, by key. A term belongs only where all who list it say that it does."""
    known: dict[str, Term] = {}
    for term in terms:
        if (old := known.setdefault(key := term.key, term)) is not term:
            remotes = dict.fromkeys(old.belongs_in + term.belongs_in)
            agreed = tuple(remote for remote in remotes if belongs_at(old, remote) and belongs_at(term, remote))
            known[key] = Term(fuller(old.text, term.text), agreed)
    return known


def fuller(*spellings: str) -> str:
    """Return the spelling with the most words, which is found in the most forms."""
    return max(spellings, key=lambda text: len(text.split()))


def to_entries(terms: Iterable[Term]) -> list[dict[str, Any]]:
    return [term._asdict() for term in terms]


def from_lines(text: str, source: str) -> Iterator[Term]:
    """Read one term a line. Blank lines and `# comments` are passed over."""
    lines = text.replace("\ufeff", "").splitlines()  # Files that were joined each bring their byte order mark.
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and line.split()[0].strip("#"):
            yield checked(line, f"{source}, line {number}")


def checked(text: str, place: str) -> Term:
    term = Term(" ".join(text.split()))
    if any(character == "\N{REPLACEMENT CHARACTER}" or "\ud800" <= character <= "\udfff" for character in text):
        raise GateError(f"{place}: this is not UTF-8 or UTF-16 text. Save it as UTF-8.")
    if len(term.key.encode()) < _FEWEST_BYTES:
        raise GateError(f"{place}: a term needs at least {_FEWEST_BYTES} letters or digits, or it is found everywhere.")
    if len(term.text) > _MOST_CHARACTERS:
        raise GateError(f"{place}: a term may have at most {_MOST_CHARACTERS} characters. Give one a line.")
    return term


_in_force: dict[Host, dict[str, Term]] = {}


def in_force(settings: Settings, host: Host) -> dict[str, Term]:
    """Return the terms from the store, the config's files and `GATE_TERMS`, by key."""
    if host not in _in_force:
        terms = stored(store(host).read())
        for file in settings["files"]:
            terms += from_lines(decode(file.data), file.name)
        if variable := os.environb.get(b"GATE_TERMS"):
            terms += from_lines(decode(variable), "GATE_TERMS")
        _in_force[host] = united(terms)
    return _in_force[host]


def belongs_at(term: Term, remote_key: str | None) -> bool:
    return remote_key is not None and any(fnmatchcase(remote_key, remote) for remote in term.belongs_in)
