"""Brace expansion: `{a,b}` and `{1..3}`."""

import re

from gate.core.shell.syntax import Budget, Part, RawWord

_OPEN, _COMMA, _CLOSE = (Part("text", character, False) for character in "{,}")
_SEQUENCE = r"(-?\d{1,9})\.\.(-?\d{1,9})(?:\.\.-?(\d{1,9}))?|([a-zA-Z])\.\.([a-zA-Z])(?:\.\.-?(\d{1,9}))?"


def expand_braces(word: RawWord, budget: Budget) -> list[RawWord]:
    atoms: RawWord = []
    for part in word:
        bare = part.kind == "text" and not part.quoted
        atoms += [part._replace(text=text) for text in re.split("([{,}])", part.text) if text] if bare else [part]
    done, pending = [], [atoms]
    while pending:
        atoms = pending.pop()
        budget.spend("words", 1 + len(atoms) // 8)
        if group := _first_group(atoms, budget):
            start, end, choices = group
            pending += [[*atoms[:start], *choice, *atoms[end + 1 :]] for choice in reversed(choices)]
        else:
            done.append(atoms)
    return done


def _first_group(atoms: RawWord, budget: Budget) -> tuple[int, int, list[RawWord]] | None:
    opened: list[list[int]] = []
    for index, atom in enumerate(atoms):
        if atom == _OPEN:
            opened.append([index])
        elif opened and atom == _COMMA:
            opened[-1].append(index)
        elif opened and atom == _CLOSE:
            marks = [*opened.pop(), index]
            choices = [atoms[left + 1 : right] for left, right in zip(marks, marks[1:], strict=False)]  # noqa: RUF007
            if len(choices) > 1 or (choices := _sequence(choices[0], budget)):
                return marks[0], index, choices
    return None


def _sequence(inside: RawWord, budget: Budget) -> list[RawWord]:
    if len(inside) != 1 or inside[0].quoted or not (match := re.fullmatch(_SEQUENCE, inside[0].text)):
        return []
    first, last = (int(match[1]), int(match[2])) if match[1] else (ord(match[4]), ord(match[5]))
    direction = 1 if last >= first else -1
    numbers = range(first, last + direction, direction * (int(match[3] or match[6] or 1) or 1))
    budget.spend("words", len(numbers))
    return [[Part("text", str(number) if match[1] else chr(number), True)] for number in numbers]
