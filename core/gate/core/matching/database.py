"""Compiled Hyperscan databases, cached on disk."""

import re
from collections.abc import Sequence
from functools import cache as cache_in_memory

import hyperscan

from gate.core.storage import cache

_SLOW_FROM = 100

# Syntax that `regex` and Hyperscan both accept, with different meanings: {,n}, {m, n}, fuzzy matching, escapes for
# whitespace and word edges, set operations, named characters, and flags that change what a letter is.
_AMBIGUOUS = (
    r"(?<!\\)(?:\\\\)*(?:\{,\d*\}|\{(?=[\s,]*\d)[\d,]*[\s#]|\{[^{}]*[eids](?:<|[,:}+])|\\[hvmMXRKGLNuUpPQ]"
    r"|\(\?(?:[\w-]*[uLwfVrebp]|\w*-\w*m)[\w-]*[:)])"
)
_ANCHOR_OR_ESCAPE = r"\\."
_LINE_ANCHORS = {r"\A": "^", r"\z": "$", r"\Z": "$"}
_LONG_REPEAT = r"(?<!\\)\{(\d+),\d{3,}\}"


class Database:
    """Finds where expressions might match. It reports too much rather than too little."""

    def __init__(self, name: str, expressions: Sequence[str | bytes], first_id: int = 0) -> None:
        """Load or compile regular expressions (`str`) or literals (`bytes`), numbered from `first_id`."""
        slow = "compiling the patterns. This happens once and takes a few seconds."
        key = (cache.file_stamp(hyperscan.__file__), cache.file_stamp(__file__), list(expressions))
        name = f"{name}.hyperscan"

        def load() -> hyperscan.Database | None:
            compiled = cache.cached(
                name, key, lambda: _compile(expressions), slow=slow if len(expressions) >= _SLOW_FROM else ""
            )
            self.unfiltered = [first_id + index for index in compiled.rest]
            """The expressions that Hyperscan cannot look for, so that every text is a candidate."""
            if not compiled.data:
                return None
            database = hyperscan.loadb(compiled.data, hyperscan.HS_MODE_BLOCK)
            database.scratch = hyperscan.Scratch(database)
            return database

        self._first_id = first_id
        try:
            self._database = load()
        except hyperscan.error:  # A home directory that is shared with another kind of processor.
            cache.save(name, key, _compile(expressions))
            self._database = load()

    def scan(self, data: bytes, hits: list[tuple[int, int]]) -> None:
        """Append the number and the end offset of each candidate."""
        if self._database:
            self._database.scan(data, self._on_hit, 0, hits)

    def _on_hit(self, index: int, _start: int, end: int, _flags: int, hits: object) -> None:
        hits.append((self._first_id + index, end))  # type: ignore[attr-defined]


load_database = cache_in_memory(Database)


def _compile(expressions: Sequence[str | bytes]) -> cache.Bulk:
    """Return the database, and the indexes of the expressions that are not in it."""
    literal = any(isinstance(expression, bytes) for expression in expressions)
    usable = {index: text for index, expression in enumerate(expressions) if (text := for_hyperscan(expression))}
    try:
        compiled = _build(usable, literal)
    except hyperscan.error:
        usable = {index: text for index, text in usable.items() if _compiles(text)}
        compiled = _build(usable, literal)
    return cache.Bulk(compiled, [index for index in range(len(expressions)) if index not in usable])


def for_hyperscan(expression: str | bytes) -> bytes | None:
    """Return None for an expression that only `regex` is sure to read rightly."""
    if isinstance(expression, bytes):
        return expression
    if not expression.isascii() or re.search(_AMBIGUOUS, expression):
        return None
    # Texts are scanned many to a buffer, so the edge of a text is only the edge of a line.
    expression = re.sub(_ANCHOR_OR_ESCAPE, lambda escape: _LINE_ANCHORS.get(escape[0], escape[0]), expression)
    # Without their upper bounds, long repeats match a little more, compile three times sooner and run faster.
    return re.sub(_LONG_REPEAT, r"{\1,}", expression).encode()


def _build(expressions: dict[int, bytes], literal: bool) -> bytes:
    if not expressions:
        return b""
    database = hyperscan.Database()
    flags = 0 if literal else hyperscan.HS_FLAG_PREFILTER | hyperscan.HS_FLAG_MULTILINE
    database.compile(list(expressions.values()), list(expressions), flags=flags, literal=literal)
    return hyperscan.dumpb(database)


def _compiles(expression: bytes) -> bool:
    try:
        return bool(_build({0: expression}, literal=False))
    except hyperscan.error:
        return False
