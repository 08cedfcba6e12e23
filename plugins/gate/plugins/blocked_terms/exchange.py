"""Exports: one person's terms and allowances on their way to another machine, which keeps each sender's latest."""

import getpass
import json
import os
import stat
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gate.hookspecs import GateError, Host
from gate.plugins.blocked_terms import terms
from gate.plugins.blocked_terms.terms import Term

VERSION = 1


class Export(NamedTuple):
    terms: list[Term]
    sender: str | None = None
    """None in a plain list."""
    allowances: Sequence[Any] = ()


def send(host: Host) -> None:
    with terms.store(host).update() as document:
        sender = document.setdefault("sender", _new_name())
    entries = terms.to_entries(terms.united(terms.stored(document)).values())
    export = {"version": VERSION, "sender": sender, "terms": entries, "allowances": host.export_allowances()}
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):  # A shell's > makes a file that everyone can read.
        os.fchmod(sys.stdout.fileno(), 0o600)
    print(json.dumps(export, indent=1))


def parse(text: str, source: str) -> Export:
    """Read what `send` wrote, or a plain list."""
    if not text.strip():
        raise GateError(f"{source} is empty, so nothing was imported.")
    if not text.lstrip().startswith("{"):
        return Export(list(terms.from_lines(text, source)))
    try:
        document = json.loads(text)
        if document["version"] > VERSION:
            raise GateError(f"{source} comes from a newer release of gate. Upgrade gate.")
        listed = [
            terms.checked(term.text, f"{source}, term {number}")._replace(belongs_in=tuple(map(str, term.belongs_in)))
            for number, term in enumerate(terms.from_document({"terms": document["terms"]}), 1)
        ]
        return Export(listed, document["sender"].strip(), list(document["allowances"]))
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        raise GateError(f"{source} is damaged: it is neither a list of terms nor what export writes.") from None


def receive(host: Host, sender: str, export: Export) -> None:
    with terms.store(host).update() as document:
        host.import_allowances(sender, export.allowances)
        before = terms.united(terms.stored(document)).keys()
        document.setdefault("imported", {})[sender] = {
            "terms": terms.to_entries(export.terms),
            "allowances": len(export.allowances),
            "date": time.strftime("%Y-%m-%d"),
        }
        after = terms.united(terms.stored(document)).keys()
    print(
        f"Added {len(after - before):,}, withdrew {len(before - after):,}. Blocked terms: {len(after):,}."
        f" Allowances from this sender: {len(export.allowances):,}."
    )


def list_senders(host: Host) -> None:
    for sender, part in terms.store(host).read().get("imported", {}).items():
        print(f"{host.redact(sender)}  {part['date']}  terms: {len(part['terms'])}  allowances: {part['allowances']}")


def forget(host: Host, shown: str) -> None:
    with terms.store(host).update() as document:
        # A name can hold a term, and is then listed with it masked.
        senders = [sender for sender in document.get("imported", {}) if shown in (sender, host.redact(sender))]
        if len(senders) != 1:
            raise GateError("that is not the name of one sender. See: gate terms senders")
        host.import_allowances(senders[0], ())
        del document["imported"][senders[0]]
    print(f"Dropped that sender's terms and allowances. Blocked terms: {len(terms.united(terms.stored(document))):,}.")


def _new_name() -> str:
    """Return a name that people can recognise, and that no other machine or home has."""
    user = str(os.getuid())
    with suppress(KeyError, OSError):  # A container's user may have no name.
        user = getpass.getuser()
    return f"{user}@{os.uname().nodename.partition('.')[0]}-{os.urandom(4).hex()}"
