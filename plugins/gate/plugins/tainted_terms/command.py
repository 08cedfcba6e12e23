"""`gate taint`."""

import argparse
import os
import re
import sys
import time
from collections.abc import Sequence
from typing import BinaryIO, NoReturn

from gate.hookspecs import GateError, Host, decode
from gate.plugins.tainted_terms import store, tokens

_MOST_BYTES = 4 << 20
_FILE_NAME = r"(?:\.{0,2}/|~)\S*|[^\s:]+\.(?:txt|md|log|json|csv|eml|ya?ml|sql)"
_EXAMPLES = """examples:
  pbpaste | gate taint add            remember the identifiers in some private text
  gate taint add notes.md crash.log   or in files
  gate taint add zephyr_ledger        or in the arguments themselves
  gate taint clear zephyr_ledger      forget one term. Without any, forget them all"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:  # argparse would repeat the arguments, which are private.
        raise GateError("usage: gate taint add|list|clear. See: gate taint --help")


def run(args: Sequence[str], days: int, host: Host) -> int:
    parser = _Parser("gate taint", epilog=_EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=("add", "list", "clear"))
    parser.add_argument("words", nargs="*", metavar="FILE|TEXT", help="for add. Without any, standard input")
    options = parser.parse_args(args)
    if options.action == "add":
        _add([_text_of(word, number) for number, word in enumerate(options.words or ["-"], 1)], days, host)
    elif options.action == "clear":
        removed = store.remove(host, options.words)
        if options.words and not removed:
            raise GateError("that is not a tainted term, so nothing was cleared. See: gate taint list")
        print(f"Cleared {removed:,}.")
    elif options.words:
        parser.error("")
    else:
        store.forget_published(host, store.live(host, days))
        for term, added in sorted(store.live(host, days).items()):
            print(f"{term}  (until {time.strftime('%Y-%m-%d', time.localtime(added + days * store.DAY_SECONDS))})")
    return 0


def _add(texts: list[str], days: int, host: Host) -> None:
    if not any(map(str.strip, texts)):
        raise GateError("no text was given, as arguments, in files or on standard input.")
    found = tokens.extract_without_secrets("\n".join(texts), host)
    if len(found) > store.MOST_TERMS:
        raise GateError(f"this holds over {store.MOST_TERMS:,} identifiers, so nothing was added. Give a smaller part.")
    added, dropped = store.add(host, found, days)
    print(f"Added {added:,}. Tainted terms: {len(store.live(host, days)):,}.")
    if dropped:
        host.say(f"at most {store.MOST_TERMS:,} terms are kept, so the oldest {dropped:,} were forgotten.")
    if not found:
        host.say("nothing in this is shaped like an identifier. To stop ordinary words, use: gate terms add")


def _text_of(word: str, number: int) -> str:
    if word == "-":
        if sys.stdin.isatty():
            print("Paste the text, then Ctrl-D:", file=sys.stderr)
        return _read(sys.stdin.buffer, "standard input")
    if not (os.path.exists(word) or re.fullmatch(_FILE_NAME, word)):
        return word
    try:
        with open(word, "rb") as file:
            return _read(file, f"argument {number}")
    except OSError as error:
        raise GateError(f"argument {number} cannot be read as a file: {error.strerror}. Nothing was added.") from None


def _read(stream: BinaryIO, source: str) -> str:
    if len(data := stream.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise GateError(f"{source} is over {_MOST_BYTES >> 20} MiB, so nothing was added. Give a smaller part.")
    if "\0" in (text := decode(data)):
        raise GateError(f"{source} is not text, so nothing was added. Export it as text first.")
    return text
