"""Telling direction controls that set right-to-left prose from those that reorder code."""

import re
from collections.abc import Iterator

from gate_hidden_unicode.files import Kind

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f2\u0620-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U0001e900-\U0001e95f]")
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")
_OVERRIDE = "\u202e"
_REVERSING = "\u202b\u202e\u2067"
_CLOSER_OF = dict.fromkeys("\u202a\u202b\u202d\u202e", "\u202c") | dict.fromkeys("\u2066\u2067\u2068", "\u2069")
_LEAVES_STRING_OR_COMMENT = re.compile(r"""["'`]|\*/|/\*|-->""")
_LATIN = re.compile("[A-Za-z]{2}")
_DEEPEST = 8


def misleading_controls(line: str, surroundings: str, kind: Kind) -> Iterator[int]:
    """Yield the indexes of the controls that have no honest use on this line."""
    if not RIGHT_TO_LEFT.search(line + surroundings if kind == "prose" else line):
        # With nothing to set right to left, pasted left-to-right controls reorder nothing.
        yield from (it.start() for it in _CONTROL.finditer(line) if kind != "prose" or it[0] in _REVERSING)
        return
    opened: list[int] = []

    def misleads(start: int, end: int | None) -> bool:
        if line[start] == _OVERRIDE and _LATIN.search(line[start:end]):
            return True
        return kind == "code" and (end is None or bool(_LEAVES_STRING_OR_COMMENT.search(line, start, end)))

    for control in _CONTROL.finditer(line):
        if control[0] in _CLOSER_OF:
            opened.append(control.start())
            if len(opened) > _DEEPEST:
                yield control.start()
        elif opened and _CLOSER_OF[line[opened[-1]]] == control[0] and misleads(start := opened.pop(), control.start()):
            yield start
    yield from (start for start in opened if misleads(start, None))
