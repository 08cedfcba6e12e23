"""Confirming a pattern's candidates with `regex`. Imported only once there is one."""

from collections.abc import Iterator, Sequence
from functools import cache as cache_in_memory
from typing import Any
lazy import pickle

import regex

from gate.core.matching.spans import Span, line_end, line_start, to_bytes, to_text
from gate.core.storage import cache
from gate.hookspecs import GateError, Pattern

TIMEOUT_SECONDS = 10
_WORTH_KEEPING_LENGTH = 400


@cache_in_memory
def compiled(pattern_id: str, expression: str | bytes) -> regex.Pattern[Any]:
    try:
        return _kept(expression) if len(expression) >= _WORTH_KEEPING_LENGTH else regex.compile(expression)
    except regex.error as error:
        raise GateError(f"pattern {pattern_id} is not a valid regular expression: {error}.") from None


def _kept(expression: str | bytes) -> regex.Pattern[Any]:
    """Compile a long expression once, since that can take as long as the rest of a hook."""
    name, key = f"regex-{cache.short_hash(repr(expression))}", (cache.file_stamp(regex.__file__), expression)
    kept: regex.Pattern[Any] = pickle.loads(cache.cached(name, key, lambda: pickle.dumps(regex.compile(expression))))
    return kept


def expression_of(pattern: Pattern) -> regex.Pattern[Any]:
    return compiled(pattern.id, pattern.regex.encode() if pattern.regex.isascii() else pattern.regex)


def confirm(pattern: Pattern, path: str | None, data: bytes, start: int, end: int, stops: Sequence[int]) -> list[Span]:
    """Return the pattern's matches in `data[start:end]`, where its candidates end at `stops`."""
    try:
        if pattern.paths and not (path and compiled(pattern.id, pattern.paths).search(path, timeout=TIMEOUT_SECONDS)):
            return []
        # Without candidates, Hyperscan could not look for it, so any line may hold it.
        by_line = stops and not (pattern.regex and pattern.reach)
        places = list(_lines(data, stops)) if by_line else [(start, end)]
        if not pattern.regex:
            return [Span(*place, *place, {}) for place in places]
        expression = expression_of(pattern)
        return [span for low, high in places for span in _spans(expression, data[low:high], low)]
    except TimeoutError:
        raise GateError(f"pattern {pattern.id} took over {TIMEOUT_SECONDS} s on {path or 'one text'}.") from None


def _lines(data: bytes, stops: Sequence[int]) -> Iterator[tuple[int, int]]:
    end = 0
    for stop in sorted(stops):
        if stop > end:
            yield line_start(data, stop - 1), (end := line_end(data, stop - 1))


def _spans(expression: regex.Pattern[Any], data: bytes, base: int) -> Iterator[Span]:
    subject = data if isinstance(expression.pattern, bytes) else to_text(data)
    seen, seen_bytes = 0, base

    def offset(index: int) -> int:
        if isinstance(subject, bytes):
            return base + index
        return seen_bytes + len(to_bytes(subject[seen:index])) - len(to_bytes(subject[index:seen]))  # One is empty.

    for match in expression.finditer(subject, timeout=TIMEOUT_SECONDS):
        if not match[0]:
            continue
        groups: dict[int | str, Any] = dict([*enumerate(match.groups(), 1), *match.groupdict().items()])
        value = match.span("value") if groups.get("value") else match.span()
        texts = {name: to_text(text) if isinstance(text, bytes) else text for name, text in groups.items()}
        span = Span(offset(match.start()), offset(match.end()), offset(value[0]), offset(value[1]), texts)
        seen, seen_bytes = match.start(), span.start
        yield span
