"""Remotes as people name them on a command line."""

import os

from gate.core.console import suggest
from gate.core.git import remotes
from gate.core.session import Session
from gate.core.targets import address_of
from gate.core.visibility.address import Address, parse
from gate.hookspecs import GateError


def names_of_remotes(session: Session) -> list[str]:
    return remotes.remote_names(session.repository) if session.repository else []


def addresses_meant(session: Session, word: str) -> list[Address]:
    """Return where a push goes for what a person typed: a remote's name, a URL, a path, or a key as `show` prints."""
    names = names_of_remotes(session)
    urls = remotes.push_urls(session.repository, word) if session.repository else [word]
    if word not in names and urls == [word]:
        host, _, path = word.partition("/")
        name, _, port = host.partition(":")
        if os.path.isabs(os.path.expanduser(word)) or (word and any(map(os.path.isdir, (word, f"{word}.git")))):
            return [parse(os.path.abspath(os.path.expanduser(word)))]
        if path and "@" not in host and (port.isdecimal() or (not port and "." in name.strip("."))):
            return [parse(f"https://{word}")]
        if ":" not in host:
            hint = suggest(word, names) if names else "Give a remote's name, a URL or a path."
            raise GateError(f'"{word}" is not a remote, a URL or a directory. {hint}')
    return list(dict.fromkeys(address_of(session, url) for url in urls))
