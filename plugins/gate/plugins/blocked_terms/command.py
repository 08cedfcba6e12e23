"""`gate terms`."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from gate.hookspecs import GateError, Host, decode
from gate.plugins.blocked_terms import terms
from gate.plugins.blocked_terms.terms import Term

_EXAMPLES = """examples:
  gate terms add                      type or paste them, one a line, and keep them out of your shell's history
  gate terms add "Example Corp" --belongs-in git@github.com:example-corp/site.git
  gate terms export | ssh laptop gate terms import"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:  # argparse would repeat the arguments, which may be terms.
        raise GateError("usage: gate terms add|remove|list|export|import. See: gate terms --help")


def run(args: Sequence[str], host: Host) -> int:
    parser = _Parser("gate terms", epilog=_EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=("add", "remove", "list", "export", "import"))
    parser.add_argument("words", nargs="*", metavar="TERM", help="for import, a file. Without any, standard input")
    parser.add_argument(
        "--belongs-in",
        metavar="REMOTE",
        action="append",
        default=[],
        help="with add: a remote's name or URL where the term is fine. A * matches anything",
    )
    options = parser.parse_intermixed_args(args)
    if (options.belongs_in and options.action != "add") or (options.words and options.action in ("list", "export")):
        parser.error("")
    match options.action:
        case "add":
            remotes = tuple(map(host.remote_key, options.belongs_in))
            _add(host, [term._replace(belongs_in=remotes) for term in _given(options.words)])
        case "remove":
            _remove(host, _given(options.words))
        case "import":
            _add(host, [term for name in options.words or ["-"] for term in _imported(name)])
        case "export":
            entries = terms.to_entries(terms.from_document(terms.store(host).read()))
            print(json.dumps({"version": terms.VERSION, "terms": entries}, indent=1))
        case "list":
            for term in terms.from_document(terms.store(host).read()):
                line = term.text + (f"  (belongs in {', '.join(term.belongs_in)})" if term.belongs_in else "")
                print(line if line.isprintable() else ascii(line)[1:-1])
    return 0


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


def _imported(name: str) -> list[Term]:
    """Read what `export` wrote, or a plain list."""
    text, source = _read(name), "standard input" if name == "-" else name
    if not text.strip():
        raise GateError(f"{source} is empty, so nothing was imported.")
    if not text.lstrip().startswith("{"):
        return list(terms.from_lines(text, source))
    try:
        document = json.loads(text)
        if document["version"] > terms.VERSION:
            raise GateError(f"{source} comes from a newer release of gate. Upgrade gate.")
        return [
            terms.checked(term.text, f"{source}, term {number}")._replace(belongs_in=tuple(map(str, term.belongs_in)))
            for number, term in enumerate(terms.from_document(document), 1)
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise GateError(f"{source} is damaged: it is neither a list of terms nor what export writes.") from None


def _add(host: Host, new: list[Term]) -> None:
    with terms.store(host).update() as document:
        known = {term.key: term for term in terms.from_document(document)}
        before = len(known)
        for term in new:
            old = known.get(term.key, term)
            # The spelling with more words is found in more forms.
            text = max(old.text, term.text, key=lambda text: len(text.split()))
            known[term.key] = Term(text, tuple(dict.fromkeys(old.belongs_in + term.belongs_in)))
        document["terms"] = terms.to_entries(known.values())
    print(f"Added {len(known) - before:,}. Blocked terms: {len(known):,}.")


def _remove(host: Host, unwanted: list[Term]) -> None:
    with terms.store(host).update() as document:
        known = {term.key: term for term in terms.from_document(document)}
        for number, term in enumerate(unwanted, 1):
            if term.key not in known:
                raise GateError(f"term {number} is not on the list, so nothing was removed. See: gate terms list")
        keys = {term.key for term in unwanted}
        document["terms"] = terms.to_entries(term for key, term in known.items() if key not in keys)
    print(f"Removed {len(keys):,}. Blocked terms: {len(known) - len(keys):,}.")
