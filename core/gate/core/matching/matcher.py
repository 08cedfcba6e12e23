"""Every plugin's patterns and phrases, looked for at once."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gate.core.matching.database import Database, load_database
from gate.core.matching.decoders import DECODERS, Decoder
from gate.core.matching.scope import Scope
from gate.core.matching.spans import Span, line_end, line_start
from gate.core.storage.cache import short_hash
from gate.hookspecs import Pattern, Phrase, Where

REACH = 128
"""How far from a changed line a match may start or end, as the first and last lines of a replaced key do."""
_MAX_DECODING_DEPTH = 3


class Found(NamedTuple):
    """A confirmed match."""

    plugin: str
    pattern: Pattern | Phrase
    data: bytes
    """What `span` refers to: the searched bytes, or something decoded from them."""
    span: Span
    encoding: str
    start: int
    end: int
    """Where the value, or its encoded form, lies in the searched bytes."""


class Matcher:
    def __init__(self, declared: Iterable[tuple[str, Pattern | Phrase]]) -> None:
        """Take each pattern or phrase with the name of its plugin."""
        groups: dict[str, list[tuple[str, Pattern]]] = {}
        self._phrases: list[tuple[str, Phrase]] = []
        for plugin, pattern in declared:
            if isinstance(pattern, Phrase):
                self._phrases.append((plugin, pattern))
                groups.setdefault("", [])
            else:
                groups.setdefault(pattern.group, []).append((plugin, pattern))
        self._patterns: list[tuple[str, Pattern]] = []
        self._databases: list[Database] = []
        self._scopes: list[Scope] = []
        self._databases_for = lru_cache(1 << 16)(self._choose_databases)
        for group, members in sorted(groups.items(), key=lambda item: -len(item[1])):
            # The decoders' triggers ride with the largest group, so that usually there is just one pass.
            triggers = [] if self._databases else [decoder.trigger for decoder in DECODERS]
            if expressions := triggers + [pattern.prefilter or pattern.regex for _, pattern in members]:
                # Repositories and targets differ in their ungrouped patterns, so each such set has its own file.
                name = f"patterns-{short_hash(repr((group, bool(triggers)) if group else expressions))}"
                first_id = 0 if triggers else len(DECODERS) + len(self._patterns)
                self._databases.append(load_database(name, tuple(expressions), first_id))
                self._scopes.append(Scope([pattern for _, pattern in members]))
            self._patterns += members
        self._unfiltered = [index for database in self._databases for index in database.unfiltered]
        self._far_reaching = [pattern for _, pattern in self._patterns if pattern.reach > REACH]
        self._phrase_finder = None
        if self._phrases:
            from gate.core.matching.phrases import PhraseFinder

            owners = short_hash(repr(sorted({plugin for plugin, _ in self._phrases})))
            self._phrase_finder = PhraseFinder(f"phrases-{owners}", [phrase for _, phrase in self._phrases])

    def _choose_databases(self, where: Where, path: str | None) -> list[Database]:
        others = zip(self._databases[1:], self._scopes[1:], strict=True)  # The first has the decoders' triggers.
        return self._databases[:1] + [database for database, scope in others if scope.admits(where, path)]

    def reach(self, path: str) -> int:
        """Return how far before a changed line of this file a match may start."""
        reach = REACH
        for pattern in self._far_reaching:
            if re.search(pattern.paths, path):
                reach = max(reach, pattern.reach)
        return reach

    def search(
        self, data: bytes, start: int, end: int, where: Where, path: str | None = None, old: bytes = b"", depth: int = 0
    ) -> list[Found]:
        """Return the matches in `data[start:end]`, which is whole lines. Some that `old` has too may be left out."""
        hits: list[tuple[int, int]] = []
        part = data[start:end]
        for database in self._databases_for(where, path):
            database.scan(part, hits)
        if not (hits or self._unfiltered or self._phrase_finder):
            return []
        found = list(self.find_phrases(data, start, end, where))
        stops: dict[int, list[int]] = {index: [] for index in self._unfiltered}
        for index, stop in hits:
            stops.setdefault(index, []).append(start + stop)
        for index, offsets in stops.items():
            if index < len(DECODERS):
                if depth < _MAX_DECODING_DEPTH and not _all_old(data, offsets, old):
                    found += self._search_decoded(DECODERS[index], data, start, end, offsets, where, path, depth)
                continue
            plugin, pattern = self._patterns[index - len(DECODERS)]
            if (not pattern.where or where in pattern.where) and not _all_old(data, offsets, old):
                from gate.core.matching.confirm import confirm

                spans = confirm(pattern, path if where == "content" else None, data, start, end, offsets)
                found += (Found(plugin, pattern, data, span, "", span.value_start, span.value_end) for span in spans)
        return found

    def find_phrases(
        self, data: bytes, start: int, end: int, where: Where, inside_words_from: int | None = None
    ) -> Iterator[Found]:
        if self._phrase_finder:
            for index, span in self._phrase_finder.find(data, start, end, inside_words_from):
                plugin, phrase = self._phrases[index]
                if not phrase.where or where in phrase.where:
                    yield Found(plugin, phrase, data, span, "", span.start, span.end)

    def _search_decoded(
        self,
        decoder: Decoder,
        data: bytes,
        start: int,
        end: int,
        stops: list[int],
        where: Where,
        path: str | None,
        depth: int,
    ) -> Iterator[Found]:
        if decoder.phrases_only and not self._phrases:
            return
        for decoded in decoder.decode(data, start, end, stops):
            inner = decoded.data, 0, len(decoded.data), where
            for found in (
                self.find_phrases(*inner) if decoder.phrases_only else self.search(*inner, path, b"", depth + 1)
            ):
                low, high = decoded.outer(found.start, found.end)
                yield found._replace(encoding=decoder.name, start=low, end=high)


def _all_old(data: bytes, stops: list[int], old: bytes) -> bool:
    """Whether each candidate's line, with what leads up to it, is in `old` too, and in the same order."""
    if not (old and stops):
        return False
    position = checked = 0
    for stop in stops:
        if stop > checked:
            checked = line_end(data, stop - 1)
            stretch = data[max(line_start(data, stop - 1) - REACH, 0) : checked]
            if (position := old.find(stretch, position)) < 0:
                return False
    return True
