"""A sentence as a row of words, each with the kind of cue that it is."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from gate.plugins.provenance import cues, senses

Kind = Literal[
    "",
    "outsider",
    "maybe",
    "own-party",
    "staff",
    "private",
    "channel",
    "contacting",
    "telling",
    "passing",
    "phrase",
    "code",
]
_VERBS = ("contacting", "telling", "passing")
Lexicon = dict[tuple[str, ...], Kind]

_WORD = re.compile(r"(`+[^`]+`+|\w+://\S+|\w+(?:(?:[./_@]|::|->)\w+)+|\w+\([^\s)]*\))|#?[^\W_]+|['’]s\b|[,;:]")  # noqa: RUF001


class Word(NamedTuple):
    text: str
    """In lower case. An entry of several words is one `Word`."""
    kind: Kind = ""
    capital: bool = False

    @property
    def stem(self) -> str:
        return self.text.removesuffix("s")

    @property
    def is_past(self) -> bool:
        return self.kind in _VERBS or (not self.kind and self.text.endswith("ed"))

    def is_in(self, words: frozenset[str]) -> bool:
        return self.text in words or self.stem in words


_NOTHING = Word("")


class Words:
    """A sentence. Beyond either end lie empty words."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.all = words
        self.cues = [index for index, word in enumerate(words) if word.kind]

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, index: int) -> Word:
        return self.all[index] if 0 <= index < len(self.all) else _NOTHING

    def texts(self, start: int, stop: int) -> set[str]:
        return {word.text for word in self.all[max(start, 0) : max(stop, 0)]}

    def governor(self, index: int) -> Word:
        """Return the word before the noun phrase that ends here: the "on" of "on last week's sales call"."""
        for before in range(index - 1, index - 8, -1):
            word = self[before]
            if word.text in senses.PREPOSITIONS or word.kind in _VERBS or word.text in (",", ";", ":", "and", ""):
                return self[before - 1] if self[before - 1].text in senses.ATTRIBUTIONS else word
            if word.text in ("the", "a", "an") and self[before - 1].text not in senses.PREPOSITIONS:
                return self[before - 1]
        return _NOTHING

    def reports(self, index: int) -> bool:
        """Whether a verb tells what happened, and is no standing arrangement, intention or adjective."""
        standing = self.texts(index - 2, index) & senses.PRESENT and "ing" not in self[index].text
        if self[index].text == "let":
            return index > 0 and self[index - 1].text != "please" and self[index + 1].text in ("us", "me")
        return not standing and self[index - 1].text not in ("to", "the", "a", "an")


class Vocabulary:
    """The built-in cues and the user's own."""

    def __init__(self, parties: Iterable[str], channels: Iterable[str], phrases: Iterable[str]) -> None:
        built_in: tuple[tuple[Kind, str], ...] = (
            ("passing", cues.PASSING),
            ("telling", cues.TELLING),
            ("contacting", cues.CONTACTING),
            ("staff", cues.STAFF),
            ("channel", cues.CHANNELS),
            ("private", cues.PRIVATE_CHANNELS),
            ("maybe", cues.MAYBE_OUTSIDERS),
            ("outsider", cues.OUTSIDERS),
            ("phrase", cues.PHRASES),
            ("", cues.HARMLESS),
        )
        self._entries: Lexicon = {}
        self._first_words: dict[str, int] = {}
        for kind, entries in built_in:
            for entry in entries.split():
                self._learn(entry.split("_"), kind)
        own: tuple[tuple[Kind, Iterable[str]], ...] = ("private", channels), ("own-party", parties), ("phrase", phrases)
        for kind, texts in own:
            for text in texts:
                self._learn([word[0].casefold() for word in _WORD.finditer(text)], kind)

    def _learn(self, words: list[str], kind: Kind) -> None:
        nouns = kind not in (*_VERBS, "phrase")
        for entry in [(*words[:-1], words[-1] + ending) for ending in ("", "s")[: 1 + nouns]] if words else ():
            self._entries[entry] = kind
            self._first_words[entry[0]] = max(len(entry), self._first_words.get(entry[0], 0))

    def read(self, sentence: str) -> list[Word]:
        found = list(_WORD.finditer(sentence))
        texts = [word[0].casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'") for word in found]
        words, index = [], 0
        while index < len(texts):
            length = self._first_words.get(texts[index], 0)
            while length and tuple(texts[index : index + length]) not in self._entries:
                length -= 1
            entry = tuple(texts[index : index + (length or 1)])
            kind = self._entries[entry] if length else "code" if found[index][1] else ""
            words.append(Word(" ".join(entry), kind, found[index][0][0].isupper()))
            index += len(entry)
        return words


vocabulary = cache(Vocabulary)
