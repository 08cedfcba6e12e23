"""Telling invisible characters that hide something from those that emoji and many scripts need."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from gate_hidden_unicode.bidi import RIGHT_TO_LEFT, misleading_controls
from gate_hidden_unicode.files import Kind

_FLAGS = ("".join(chr(0xE0000 + ord(letter)) for letter in region) for region in ("gbeng", "gbsct", "gbwls"))
_FLAG_OR_TAG = re.compile(f"\U0001f3f4(?:{'|'.join(_FLAGS)})\U000e007f|([\U000e0000-\U000e007f])")
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]+")
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]{1,3}")  # Pasting doubles them.
_MARKS = "\u200e\u200f\u061c"
_FILLERS = "\u115f\u1160\u3164\uffa0"
_INVISIBLE = re.compile(f"[\u200b-\u200d\u2060-\u2064\ufeff\u180e\u034f{_MARKS}{_FILLERS}]+")
_JAMO = re.compile("[\u1100-\u115e\u1161-\u11ff]")
_FIRST_JOINING_SCRIPT = "\u0590"  # Latin, Greek, Cyrillic and Armenian come before it.
_LONGEST_HONEST_RUN = 3
_MOST_STRAYS_IN_PROSE = 7


class Hidden(NamedTuple):
    rule: str
    effect: str
    position: int


def hidden_in(line: str, surroundings: str, kind: Kind) -> Iterator[Hidden]:
    """Yield what is hidden in a line, the gravest first."""
    for tag in _FLAG_OR_TAG.finditer(line):
        if tag[1]:
            yield Hidden("tag-characters", "is invisible text that a model can read", tag.start())
    for index in misleading_controls(line, surroundings, kind):
        yield Hidden("bidi-control", "can show the line in another order than it is read", index)
    for run in _SELECTORS.finditer(line):
        selects = len(run[0]) == 1 and not line[run.start() - 1 : run.start()].isascii()
        if not (selects or _EMOJI_SELECTORS.fullmatch(run[0])):
            yield Hidden("variation-selectors", "selects nothing, and can carry hidden data", run.start())
    right_to_left = bool(RIGHT_TO_LEFT.search(line + surroundings if kind == "prose" else line))
    strays = [run for run in _INVISIBLE.finditer(line) if not _is_needed(run, right_to_left)]
    for run in strays:
        if kind != "prose" or len(run[0]) > _LONGEST_HONEST_RUN or len(strays) > _MOST_STRAYS_IN_PROSE:
            yield Hidden("zero-width", "is invisible, and nothing around it needs it", run.start())


def _is_needed(run: re.Match[str], right_to_left: bool) -> bool:
    characters, start = run[0], run.start()
    neighbours = run.string[start - 1 : start] + run.string[run.end() : run.end() + 1]
    if len(characters) > _LONGEST_HONEST_RUN:
        return False
    if characters == "\ufeff" and not start:  # A byte order mark, also that of a file which was appended.
        return True
    if any(character in _FILLERS for character in characters):
        return bool(_JAMO.search(neighbours))
    if right_to_left and not characters.strip(_MARKS):
        return True
    return any(it >= _FIRST_JOINING_SCRIPT and category(it)[0] in "LMS" for it in neighbours) or any(
        category(it) == "Cn" and it >= "\U0001f000"  # An emoji that is newer than this Python.
        for it in neighbours
    )
