"""Every plugin's patterns and phrases, looked for at once."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from gate.core.matching.database import Database, load_database
from gate.core.matching.decoders import DECODERS, Decoder
from gate.core.matching.scope import Scope
from gate.core.matching.spans import Span, line_end, line_start
from gate.core.storage.cache import short_hash
from gate.hookspecs import GateError, Pattern, Phrase, Where
lazy from gate.core.matching.confirm import confirm, expression_of
lazy from gate.core.matching.phrases import PhraseFinder

REACH = 128
"""How far from a changed line a match may start or end, as the first and last lines of a replaced key do."""
_MAX_DECODING_DEPTH = 3
_SEPARATOR = b"\n\0\n"

type Stretch = tuple[bytes, int, int, Where, str | None, bytes]
"""Whole lines to search: a buffer, their start and end in it, where they are from, the file's path, and the buffer's
previous version. Some matches that the previous version has too are left out."""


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
        self._databases: list[tuple[Database, Scope]] = []
        for group, members in sorted(groups.items(), key=lambda item: -len(item[1])):
            # The decoders' triggers ride with the largest group, so that usually there is just one pass.
            triggers = [] if self._databases else [decoder.trigger for decoder in DECODERS]
            if expressions := triggers + [pattern.prefilter or pattern.regex for _, pattern in members]:
                # Repositories and targets differ in their ungrouped patterns, so each such set has its own file.
                name = f"patterns-{short_hash(repr((group, bool(triggers)) if group else expressions))}"
                first_id = 0 if triggers else len(DECODERS) + len(self._patterns)
                scope = Scope([pattern for _, pattern in members], anywhere=bool(triggers))
                self._databases.append((load_database(name, tuple(expressions), first_id), scope))
            self._patterns += members
        self.errors: list[str] = []
        """Why any patterns are left out."""
        self._unfiltered = [i for database, _ in self._databases for i in database.unfiltered if self._is_valid(i)]
        self._far_reaching = [pattern for _, pattern in self._patterns if pattern.reach > REACH]
        self._phrase_finder = None
        if self._phrases:
            owners = short_hash(repr(sorted({plugin for plugin, _ in self._phrases})))
            self._phrase_finder = PhraseFinder(f"phrases-{owners}", [phrase for _, phrase in self._phrases])

    def _is_valid(self, index: int) -> bool:
        plugin, pattern = self._patterns[index - len(DECODERS)]
        try:
            return bool(expression_of(pattern))
        except GateError as error:
            self.errors.append(f"plugin {plugin} failed in declare_patterns: {error}")
            return False

    def reach(self, path: str) -> int:
        """Return how far before a changed line of this file a match may start."""
        reach = REACH
        for pattern in self._far_reaching:
            if re.search(pattern.paths, path):
                reach = max(reach, pattern.reach)
        return reach

    def search(self, data: bytes, where: Where, path: str | None = None, depth: int = 0) -> list[Found]:
        """Return the matches in one whole text."""
        return self.search_all([(data, 0, len(data), where, path, b"")], depth).get(0, [])

    def search_all(self, stretches: Sequence[Stretch], depth: int = 0) -> dict[int, list[Found]]:
        """Return the matches in each stretch that has any, by its index and in order.

        Hyperscan reads them as one buffer. Thousands of short scans, between which its tables fall out of the
        processor's cache, take twice as long.
        """
        everywhere = range(len(stretches))
        candidates: dict[int, dict[int, list[int]]] = {}
        if self._unfiltered or self._phrase_finder:
            candidates = {index: {pattern: [] for pattern in self._unfiltered} for index in everywhere}
        parts = [data[start:end] for data, start, end, _, _, _ in stretches]
        for database, scope in self._databases:
            admits = scope.admits
            chosen = (
                everywhere if scope.anywhere else [i for i in everywhere if admits(stretches[i][3], stretches[i][4])]
            )
            scanned = parts if scope.anywhere else [parts[index] for index in chosen]
            hits: list[tuple[int, int]] = []
            database.scan(_SEPARATOR.join(scanned), hits)
            limits = list(accumulate([len(part) + len(_SEPARATOR) for part in scanned], initial=0)) if hits else []
            for pattern, stop in hits:
                position = max(bisect_left(limits, stop) - 1, 0)
                _, start, end, _, _, _ = stretches[index := chosen[position]]
                stops = candidates.setdefault(index, {}).setdefault(pattern, [])
                stops.append(min(start + stop - limits[position], end))
        confirmed = ((index, self._confirm(stretches[index], candidates[index], depth)) for index in sorted(candidates))
        return {index: found for index, found in confirmed if found}

    def _confirm(self, stretch: Stretch, stops: dict[int, list[int]], depth: int) -> list[Found]:
        data, start, end, where, path, old = stretch
        if start == end:
            return []
        found = list(self.find_phrases(data, start, end, where))
        for index, offsets in stops.items():
            if index < len(DECODERS):
                if depth < _MAX_DECODING_DEPTH and not _all_old(data, offsets, old):
                    found += self._search_decoded(DECODERS[index], stretch, offsets, depth)
                continue
            plugin, pattern = self._patterns[index - len(DECODERS)]
            if (not pattern.where or where in pattern.where) and not _all_old(data, offsets, old):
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

    def _search_decoded(self, decoder: Decoder, stretch: Stretch, stops: list[int], depth: int) -> Iterator[Found]:
        data, start, end, where, path, _ = stretch
        if decoder.phrases_only and not self._phrases:
            return
        decoded = list(decoder.decode(data, start, end, stops))
        texts = [each.data for each in decoded]
        if decoder.phrases_only:
            inside = {index: list(self.find_phrases(text, 0, len(text), where)) for index, text in enumerate(texts)}
        else:
            inside = self.search_all([(text, 0, len(text), where, path, b"") for text in texts], depth + 1)
        for index, matches in inside.items():
            for found in matches:
                low, high = decoded[index].outer(found.start, found.end)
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
