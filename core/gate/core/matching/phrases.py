"""Finding phrases: literals in folded text, each then checked in the text as it was written."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from gate.core.matching import words
from gate.core.matching.database import load_database
from gate.core.matching.folding import fold, fold_lines
from gate.core.matching.spans import Span, to_bytes, to_text
from gate.hookspecs import Phrase

_breaks_of = cache(words.breaks_of)


class PhraseFinder:
    def __init__(self, name: str, phrases: Sequence[Phrase]) -> None:
        self._phrases = phrases
        self._letters = [fold(phrase.text) for phrase in phrases]
        self._database = load_database(name, tuple(map(str.encode, self._letters)))

    def find(
        self, data: bytes, start: int, end: int, inside_words_from: int | None = None
    ) -> Iterator[tuple[int, Span]]:
        """Yield the index and place of each phrase in `data[start:end]`, which must be whole lines.

        A phrase with at least `inside_words_from` letters is found wherever they follow one another.
        """
        folded = fold_lines(data[start:end])
        hits: list[tuple[int, int]] = []
        self._database.scan(folded.replace(b"\n", b""), hits)
        if not hits:
            return
        folded_ends = list(accumulate(map(len, folded.split(b"\n"))))
        starts = list(accumulate((len(line) + 1 for line in data[start:end].split(b"\n")), initial=start))
        candidates: dict[tuple[int, int], set[int]] = {}
        for index, stop in hits:
            first = bisect_right(folded_ends, stop - len(self._letters[index].encode()))
            last = bisect_right(folded_ends, stop - 1)
            candidates.setdefault((starts[first], min(starts[last + 1], end)), set()).add(index)
        found = {
            place
            for (low, high), indexes in candidates.items()
            for place in self._confirm(to_text(data[low:high]), low, indexes, inside_words_from)
        }
        for low, high, index in sorted(found):
            yield index, Span(low, high, low, high, {})

    def _confirm(
        self, text: str, base: int, indexes: set[int], inside_words_from: int | None
    ) -> Iterator[tuple[int, int, int]]:
        folded, places = fold(text), words.letter_places(text)
        for index in indexes:
            letters = self._letters[index]
            anywhere = inside_words_from is not None and len(letters) >= inside_words_from
            first = -1
            while (first := folded.find(letters, first + 1)) >= 0:
                last = first + len(letters) - 1
                if anywhere or words.reads_as_phrase(text, places, first, last, _breaks_of(self._phrases[index].text)):
                    low, high = places[first], places[last] + 1
                    if not text.isascii():
                        low, high = len(to_bytes(text[:low])), len(to_bytes(text[:high]))
                    yield base + low, base + high, index
