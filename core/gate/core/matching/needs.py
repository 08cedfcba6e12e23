"""Working out what a text must hold for an expression to match in it. Whatever is not understood needs nothing."""

import re
import warnings
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from gate.core.matching.database import for_hyperscan

type Clue = tuple[bytes, bytes]
"""A table for `bytes.translate`, and what the text, in lower case and then translated, holds. Empty for no table."""
type Need = list[Clue]
"""One of these must be found."""

_MOST_SPELLINGS = 24
_MOST_NEEDS = 5
_POSIX_CLASS = r"\[:\^?\w+:\]"
_TOKEN = r"(?s)\\.|\[\[:alnum:\]\]|\[\^?\]?(?:\\.|[^]\\])*\]|\(\?i\)"  # an escape, a class or the flag
# What Python lacks. Needs know no letter case, and it takes that flag only at the start.
_RESPELT = {r"\z": r"\Z", "[[:alnum:]]": "[a-z0-9]", "(?i)": ""}
_EVERY_BYTE = frozenset(range(256))
_CATEGORIES = {"DIGIT": rb"\d", "WORD": rb"\w", "SPACE": rb"\s"}
_UNKNOWN: set[bytes] = set()


def needs_of(expression: str) -> list[Need]:
    """Return conditions that each match meets, the most telling first."""
    source = re.sub(_TOKEN, lambda token: _RESPELT.get(token[0], token[0]), expression)
    # Python's parser stands in for that of `regex`, so only the syntax on which they agree is read.
    if not for_hyperscan(expression) or re.search(_POSIX_CLASS, source):
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            needs = _all_needs(_parser.parse(source.encode()))
    except re.error, RecursionError, OverflowError:
        return []
    return sorted(map(list, dict.fromkeys(map(tuple, needs))), key=_worth, reverse=True)[:_MOST_NEEDS]


def is_literal(need: Need) -> bool:
    return not any(table for table, _ in need)


def _all_needs(items: Any) -> list[Need]:
    spellings, needs = _sequence(items)
    return needs + _literally(spellings)


def _sequence(items: Any) -> tuple[set[bytes], list[Need]]:
    """Return every text that a sequence matches, if they are few, and what else it needs."""
    needs: list[Need] = []
    spellings, whole = {b""}, True
    for operation, argument in items:
        own, more = _item(operation.name, argument)
        needs += more
        if own and len(own) * len(spellings) <= _MOST_SPELLINGS:
            spellings = {start + end for start in spellings for end in own}
        else:
            needs += _literally(spellings)
            spellings, whole = own or {b""}, False
    return (spellings, needs) if whole else (_UNKNOWN, needs + _literally(spellings))


def _item(operation: str, argument: Any) -> tuple[set[bytes], list[Need]]:
    if members := _members(operation, argument):
        return ({bytes([it]) for it in members}, []) if len(members) <= 4 else (_UNKNOWN, [_run(members, 1)])
    if operation in ("SUBPATTERN", "ATOMIC_GROUP"):
        return _sequence(argument[-1] if operation == "SUBPATTERN" else argument)
    if operation == "BRANCH":
        return _alternatives(argument[1])
    if operation in ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT"):
        return _repeat(*argument)
    return {b""} if operation in ("AT", "ASSERT", "ASSERT_NOT") else _UNKNOWN, []


def _alternatives(branches: Any) -> tuple[set[bytes], list[Need]]:
    read = list(map(_sequence, branches))
    if all(spellings for spellings, _ in read):
        return {spelling for spellings, _ in read for spelling in spellings}, []
    offered = [needs + _literally(spellings) for spellings, needs in read]
    literal = [list(filter(is_literal, needs)) for needs in offered]
    choices = ([max(needs, key=_worth) for needs in each] for each in (offered, literal) if all(each))
    return _UNKNOWN, [[clue for need in best for clue in need] for best in choices]


def _repeat(least: int, most: int, items: Any) -> tuple[set[bytes], list[Need]]:
    if not least:
        spellings = _sequence(items)[0] if most == 1 else _UNKNOWN
        return spellings and spellings | {b""}, []
    while len(items) == 1 and items[0][0].name == "SUBPATTERN":
        items = items[0][1][-1]
    members = _members(items[0][0].name, items[0][1]) if len(items) == 1 else None
    return _UNKNOWN, [_run(members, min(least, 256))] if members else _all_needs(items)


def _members(operation: str, argument: Any) -> set[int] | None:
    """Return the bytes, in lower case, that an item of one byte may match."""
    if operation == "LITERAL":
        return set(bytes([argument]).lower())
    if operation != "IN":
        return None
    found: set[int] = set()
    for kind, value in argument:
        if kind.name == "LITERAL":
            found.add(value)
        elif kind.name == "RANGE":
            found.update(range(value[0], value[1] + 1))
        elif kind.name == "CATEGORY" and (category := _CATEGORIES.get(value.name.removeprefix("CATEGORY_"))):
            found.update(b"".join(re.findall(category, bytes(_EVERY_BYTE))))
        else:
            return None
    return set(bytes(found).lower())


def _literally(spellings: set[bytes]) -> list[Need]:
    return [[(b"", spelling) for spelling in sorted(spellings)]] if spellings and b"" not in spellings else []


def _run(members: set[int], length: int) -> Need:
    return [(bytes(byte in members for byte in range(256)), b"\1" * length)]


def _worth(need: Need) -> float:
    """A long word says more than a short one, and more than a run of the same length."""
    return min(len(text) / 8 if table else len(text) for table, text in need)
