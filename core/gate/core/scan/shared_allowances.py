"""Allowances that travel to another machine, such as a server.

The fingerprint of a guessable value is keyed with a private key, which stays at home. Such an allowance travels as a
hash of the value under a salt that serves for this one finding. Whoever holds it can test guesses at that value, as
the server must, but at no other.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gate.core.git import remotes
from gate.core.scan.allowances import Allowances
from gate.core.scan.fingerprints import LENGTH, salt_of
from gate.core.session import Session
from gate.core.targets import address_of
from gate.hookspecs import GateError

_HEX = {"fingerprint": f"[0-9a-f]{{{LENGTH}}}", "salt": "[0-9a-f]{64}", "proof": "[0-9a-f]{64}"}


def export_allowances(session: Session) -> list[dict[str, Any]]:
    """Do `Host.export_allowances`."""
    return [
        {"remotes": keys, "public": entry["public"], **_recognisable(fingerprint, entry)}
        for scope, entries in Allowances(session).everywhere().items()
        if entries and (keys := sorted(set(_remote_keys(scope))))
        for fingerprint, entry in entries.items()
    ]


def import_allowances(session: Session, sender: str, entries: Sequence[Any]) -> None:
    """Do `Host.import_allowances`."""
    if not all(map(_is_well_formed, entries)):
        raise GateError("the export's allowances are damaged, so nothing was imported.")
    Allowances(session).receive(sender, entries)


def _recognisable(fingerprint: str, entry: Mapping[str, Any]) -> dict[str, str]:
    if entry.get("proof"):
        return {"salt": salt_of(fingerprint), "proof": entry["proof"]}
    return {"fingerprint": fingerprint}


def _remote_keys(common_dir: str) -> Iterator[str]:
    if os.path.isdir(common_dir):  # Or the repository has gone.
        session = Session(common_dir.removesuffix("/.git"))
        if repository := session.repository:
            for name in remotes.remote_names(repository):
                yield from (address_of(session, url).key for url in remotes.push_urls(repository, name))


def _is_well_formed(entry: object) -> bool:
    match entry:
        case {"remotes": list(keys), "public": bool(), **rest} if set(rest) in ({"fingerprint"}, {"salt", "proof"}):
            return all(isinstance(key, str) for key in keys) and all(
                isinstance(value, str) and re.fullmatch(_HEX[str(name)], value) for name, value in rest.items()
            )
    return False
