"""`gate terms`."""

import argparse
import os
import stat
import sys
from collections.abc import Sequence
from typing import NoReturn

from gate.hookspecs import GateError, Host, decode
from gate.plugins.blocked_terms import exchange, terms
from gate.plugins.blocked_terms.terms import Term

_EXAMPLES = """examples:
  gate terms add                      type or paste them, one a line, and keep them out of your shell's history
  gate terms add "Example Corp" --belongs-in git@github.com:example-corp/site.git
  gate terms export | ssh HOST gate terms import      with your allowances, in place of your last export
  sops -d terms.enc | gate terms import --as team
  gate terms senders                  whose exports are here. To drop one: gate terms forget SENDER"""
_ACTIONS = ("add", "remove", "list", "export", "import", "senders", "forget")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:  # argparse would repeat the arguments, which may be terms.
        raise GateError(f"usage: gate terms {'|'.join(_ACTIONS)}. See: gate terms --help")


def run(args: Sequence[str], host: Host) -> int:
    parser = _Parser("gate terms", epilog=_EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=_ACTIONS)
    parser.add_argument("words", nargs="*", metavar="TERM", help="for import, a file. Without any, standard input")
    parser.add_argument(
        "--belongs-in",
        metavar="REMOTE",
        action="append",
        default=[],
        help="with add: a remote's name or URL where the term is fine. A * matches anything",
    )
    parser.add_argument("--as", dest="sender", metavar="NAME", help="with import: replace what last came under NAME")
    options = parser.parse_intermixed_args(args)
    if (
        (options.belongs_in and options.action != "add")
        or (options.sender and (options.action != "import" or len(options.words) > 1))
        or (options.words and options.action in ("list", "export", "senders"))
        or (options.action == "forget" and len(options.words) != 1)
    ):
        parser.error("")
    match options.action:
        case "add":
            remotes = tuple(map(host.remote_key, options.belongs_in))
            _add(host, [term._replace(belongs_in=remotes) for term in _given(options.words)])
        case "remove":
            _remove(host, _given(options.words))
        case "import":
            for name in options.words or ["-"]:
                _import(host, name, options.sender)
        case "export":
            exchange.send(host)
        case "senders":
            exchange.list_senders(host)
        case "forget":
            exchange.forget(host, options.words[0])
        case "list":
            _list(host)
    return 0


def _list(host: Host) -> None:
    for term in terms.united(terms.stored(terms.store(host).read())).values():
        line = term.text + (f"  (belongs in {', '.join(term.belongs_in)})" if term.belongs_in else "")
        print(line if line.isprintable() else ascii(line)[1:-1])


def _given(words: Sequence[str]) -> list[Term]:
    if words and words != ["-"]:
        return [terms.checked(decode(os.fsencode(word)), f"term {number}") for number, word in enumerate(words, 1)]
    if given := list(terms.from_lines(_read("-"), "standard input")):
        return given
    raise GateError("no terms were given, as arguments or on standard input.")


def _read(name: str) -> str:
    if name != "-":
        with open(name, "rb") as file:
            return decode(file.read())
    if sys.stdin.isatty():
        print("One term a line, then Ctrl-D:", file=sys.stderr)
    return decode(sys.stdin.buffer.read())


def _import(host: Host, name: str, sender: str | None) -> None:
    if name != "-" and os.stat(name).st_mode & stat.S_IROTH:
        host.say(f"every user of this machine can read {name}. Delete it, or run: chmod 600")
    export = exchange.parse(_read(name), "standard input" if name == "-" else name)
    if sender := sender or export.sender:
        exchange.receive(host, sender, export)
    else:
        _add(host, export.terms)


def _add(host: Host, new: list[Term]) -> None:
    with terms.store(host).update() as document:
        known = {term.key: term for term in terms.from_document(document)}
        before = len(known)
        for term in new:
            old = known.get(term.key, term)
            text = terms.fuller(old.text, term.text)
            known[term.key] = Term(text, tuple(dict.fromkeys(old.belongs_in + term.belongs_in)))
        document["terms"] = terms.to_entries(known.values())
    print(f"Added {len(known) - before:,}. Blocked terms: {len(terms.united(terms.stored(document))):,}.")


def _remove(host: Host, unwanted: list[Term]) -> None:
    with terms.store(host).update() as document:
        known = terms.united(terms.stored(document))
        for number, term in enumerate(unwanted, 1):
            if term.key not in known:
                raise GateError(f"term {number} is not on the list, so nothing was removed. See: gate terms list")
        keys = {term.key for term in unwanted}
        for part in (document, *document.get("imported", {}).values()):
            part["terms"] = terms.to_entries(term for term in terms.from_document(part) if term.key not in keys)
    print(f"Removed {len(keys):,}. Blocked terms: {len(known) - len(keys):,}.")
