"""`gate visibility`."""

import argparse
import json
import sys
from typing import Any

from gate.core.cli import COULD_NOT_TELL
from gate.core.cli.arguments import Parser
from gate.core.console import paint
from gate.core.git import remotes
from gate.core.session import Session
from gate.core.targets import address_of
from gate.core.visibility.address import Address
from gate.core.visibility.naming import addresses_meant, names_of_remotes
from gate.core.visibility.pins import set_pin
from gate.core.visibility.records import Map, Record
from gate.core.visibility.refresh import refresh
from gate.core.visibility.standing import date, overruled, standing_of
from gate.hookspecs import GateError

_EXAMPLES = """
  gate visibility show                  this repository's remotes, and why each is classed as it is
  gate visibility show --all --format json
  gate visibility refresh               ask the forges that your config has accounts for
  gate visibility set origin private
  gate visibility set https://git.example.com/team/site public
  gate visibility set origin auto       remove the pin

An unknown network remote counts as public, and a local path as private."""
_PINS = {"public": True, "private": False, "auto": None}
_HOOK = "refresh_visibility"


def run(session: Session, args: list[str]) -> int:
    parser = Parser("visibility", _EXAMPLES)
    parser.add_argument("action", nargs="?", choices=("show", "refresh", "set"), default="show")
    parser.add_argument("words", nargs="*", metavar="ARG", help="show [REMOTE...], refresh [PLUGIN...], set REMOTE TO")
    parser.add_argument("--all", action="store_true", help="show every repository in the map")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="of show")
    options = parser.parse_intermixed_args(args)
    if options.action != "show" and (options.all or options.format != "text"):
        parser.error("--all and --format go with show")
    if options.all and options.words:
        parser.error("give remotes or --all, not both")
    if options.action == "refresh":
        return _refresh(session, options.words)
    if options.action == "show":
        _show(session, options)
    elif len(options.words) == 2 and options.words[1].lower() in _PINS:
        _set(session, options.words[0], _PINS[options.words[1].lower()])
    else:
        parser.error(f"set takes a remote's name, a URL or a path, then one of: {', '.join(_PINS)}")
    return 0


def _refresh(session: Session, names: list[str]) -> int:
    plugins = [*session.plugins.enabled(_HOOK), *session.plugins.broken()]
    session.say_what_was_ignored()
    for name in names:
        if session.plugins.named(name) not in plugins:
            raise GateError(f"plugin {name} is off, or does not report visibility. See: gate plugins")
    if not plugins:
        print("No forge is configured, so there is nothing to refresh. To add an account, see docs/visibility.md.")
    urls = remotes.all_urls(session.repository) if session.repository else []
    keys = list(dict.fromkeys(address_of(session, url).key for url in urls))
    status = 0
    for plugin in [plugin for plugin in plugins if not names or plugin.name in names]:
        reported, error = ([], str(plugin.problem)) if plugin.problem else refresh(plugin, keys)
        if reported or not error:
            print(f"{plugin.name}: {_tally(reported)}.")
        if error:
            session.say(f"error: {error.rstrip('.')}. What was known before is kept.")
            status = COULD_NOT_TELL
    return status


def _tally(records: list[Record]) -> str:
    known = Map()
    states = [standing_of(known, record.addresses[0]).state for record in records]
    counts = (f"{states.count(state):,} {state}" for state in ("public", "mirrored", "private", "unknown"))
    return ", ".join(counts)


def _set(session: Session, remote: str, public: bool | None) -> None:
    addresses = addresses_meant(session, remote)
    were_pinned = [set_pin(address, public) for address in addresses]
    if public is None and not any(were_pinned):
        session.say("it was not pinned.")
    _print([_row(session, Map(), None, address) for address in addresses])


def _show(session: Session, options: argparse.Namespace) -> None:
    known, names = Map(), names_of_remotes(session)
    found: list[tuple[str | None, Address]]
    if options.all or not (options.words or session.repository):
        found = [(None, address) for address in sorted({record.addresses[0] for record in known.read().records})]
    else:
        words = options.words or names
        found = [(word if word in names else None, each) for word in words for each in addresses_meant(session, word)]
    rows = [_row(session, known, name, address) for name, address in found]
    if options.format == "json":
        refreshed = {plugin: date(when) for plugin, when in known.refreshed.items()}
        print(json.dumps({"remotes": rows, "refreshed": refreshed}, indent=2))
    elif rows:
        _print(rows)
    elif options.all or not session.repository:
        print("The map is empty. See: gate visibility --help")
    else:
        print("This repository has no remotes, so the rules for public apply.")


def _row(session: Session, known: Map, name: str | None, address: Address) -> dict[str, Any]:
    standing, redact = standing_of(known, address), session.redactor.redact
    contrary = not standing.public and overruled(known, address)
    return {
        "remote": name and redact(name),
        "key": redact(address.key),
        "public": standing.public,
        "state": standing.state,
        "pinned": standing.pinned,
        "reason": redact(f"{standing.reason}, although {contrary}" if contrary else standing.reason),
    }


def _print(rows: list[dict[str, Any]]) -> None:
    for row in rows:
        verdict = paint(sys.stdout, *(("public", "yellow") if row["public"] else ("private", "green")))
        state = f" ({row['state']})" if row["state"] in ("mirrored", "unknown") else ""
        print(*filter(None, (row["remote"], row["key"])), sep="  ")
        print(f"  {verdict}{state}: {row['reason']}.")
