"""Telling that nothing can match in a short text, without loading the matcher, which takes far longer."""

import marshal
import os
import re
from collections.abc import Iterable

from gate.core.matching.decoders import DECODERS
from gate.core.matching.folding import fold, fold_lines
from gate.core.storage import cache
from gate.hookspecs import Pattern, Phrase
lazy from gate.core.matching.needs import Need, is_literal, needs_of

_LONGEST_BYTES = 8192


class Sieve:
    """For texts that are not the content of a file."""

    def __init__(self, declared: Iterable[Pattern | Phrase]) -> None:
        self._phrases: list[bytes] = []
        expressions = [decoder.trigger for decoder in DECODERS]
        for each in declared:
            if isinstance(each, Phrase):
                self._phrases.append(fold(each.text).encode())
            elif not each.paths and (not each.where or "message" in each.where):
                expressions.append(each.regex or each.prefilter)
        text, here = "\0".join(expressions), os.path.dirname(__file__)
        key = (text, cache.file_stamp(__file__), cache.file_stamp(os.path.join(here, "needs.py")))
        self._words, self._needs = cache.cached(f"sieve-{cache.short_hash(text)}", key, lambda: _index(expressions))

    def may_match(self, data: bytes) -> bool:
        """This says yes too often rather than too seldom."""
        if len(data) > _LONGEST_BYTES:
            return True
        letters, lower = fold_lines(data).replace(b"\n", b""), data.lower()
        text = lower.decode("latin-1")  # Python finds a short `str` several times sooner than short `bytes`.
        return any(phrase in letters for phrase in self._phrases) or any(
            all(_is_met(need, lower) for need in marshal.loads(self._needs[index]))
            and (index >= len(DECODERS) or re.search(DECODERS[index].trigger.replace(r"\z", r"\Z").encode(), data))
            for index in {index for word, index in self._words if word in text}
        )


def _is_met(need: Need, lower: bytes) -> bool:
    return any(text in lower.translate(table or None) for table, text in need)


def _index(expressions: list[str]) -> tuple[list[tuple[str, int]], list[bytes]]:
    """Return words, one of which each expression needs, and each one's needs, packed because few are ever read."""
    needs = list(map(needs_of, expressions))
    literal = (next(filter(is_literal, own), [(b"", b"")]) for own in needs)
    words = [(word.decode("latin-1"), index) for index, need in enumerate(literal) for _, word in need]
    return words, list(map(marshal.dumps, needs))
