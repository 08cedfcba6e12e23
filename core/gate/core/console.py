"""Writing to a terminal: other people's text stays text."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO
lazy from difflib import get_close_matches

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


def printable(text: str) -> str:
    """Spell out control characters, direction overrides and undecodable bytes, leaving one inert line."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def paint(stream: TextIO, text: str, *styles: str) -> str:
    """Colour text that is bound for a terminal, unless `NO_COLOR` is set."""
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{';'.join(str(_STYLES[style]) for style in styles)}m{text}\x1b[0m"


def note(message: str) -> None:
    """Print one of gate's own remarks. It goes to standard error, clear of any report."""
    print(f"gate: {printable(message)}", file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def suggest(word: str, known: Iterable[str]) -> str:
    """Return the sentence that follows "unknown ...": the nearest known word, or else all of them."""
    known = sorted(known)
    if close := nearest(word, known):
        return f'Did you mean "{close}"?'
    return f"Choose from: {', '.join(known)}." if known else "There are none to choose from."


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(word.lower(), list(known), 1, cutoff)), None)
