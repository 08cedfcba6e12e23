"""A sentence as a row of words, each with the kind of cue that it is."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from gate.plugins.provenance import cues, senses

Party = Literal["own-party", "outsider", "maybe", "staff"]
Channel = Literal["dealing", "private", "occasion", "channel"]
Verb = Literal["contacting", "telling", "passing"]
Kind = Literal["", "phrase", "public", "code", Party, Channel, Verb]
PARTIES, CHANNELS, VERBS = map(get_args, (Party, Channel, Verb))

_CODE = re.compile(r"`+[^`]+`+|\b[Pp]er-\w+|\w++(?:://\S+|(?:(?:[./_@]|::|->)\w+)+|\([^\s)]*\))|\w+_\w+")
_WORD = re.compile(rf"{_CODE.pattern}|#?[^\W_]+(?:'[dt]\b)?|'(?:s|re|ve)\b|[,;:()]|(?<= )-(?= )")


class Word(NamedTuple):
    text: str
    """In lower case. An entry of several words is one `Word`."""
    kind: Kind = ""
    capital: bool = False
    acronym: bool = False
    is_past: bool = False

    def is_in(self, words: frozenset[str]) -> bool:
        return self.text in words or self.text.removesuffix("s") in words

    @property
    def is_plain(self) -> bool:
        """Whether a noun before this word only qualifies it, or is its subject in the present tense."""
        is_known = self.kind or self.is_past or self.capital or self.is_in(senses.GRAMMAR)
        return bool(self.text) and not is_known and not self.text.endswith(("ly", "ing"))


_NOTHING = Word("")


class Words:
    """A sentence. Beyond either end lie empty words."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.all = words

    def __getitem__(self, index: int) -> Word:
        return self.all[index] if 0 <= index < len(self.all) else _NOTHING

    def texts(self, start: int, stop: int) -> set[str]:
        return {word.text for word in self.all[max(start, 0) : max(stop, 0)]}

    def governor(self, index: int) -> int:
        """Find the word before the noun phrase that ends here: the "on" of "on last week's sales call"."""
        for before in range(index - 1, index - 8, -1):
            word = self[before]
            if word.text in senses.PREPOSITIONS or word.text in senses.CLAUSE_ENDS or word.kind in VERBS:
                return before - (self[before - 1].text in senses.ATTRIBUTIONS)
            if word.text in senses.ARTICLES and self[before - 1].text not in senses.PREPOSITIONS:
                return before - 1
        return -1

    def reports(self, index: int) -> bool:
        """Whether a word tells what happened, and is no standing arrangement or adjective."""
        if not self[index].is_past or self.is_standing(index):
            return False
        before = self[index - 1].text
        is_object = before in senses.PREPOSITIONS and before not in ("as", "at", "on")
        return before not in senses.ARTICLES and (not is_object or "ing" in self[index].text)

    def is_standing(self, index: int) -> bool:
        """Whether this is the participle in such as "is sent"."""
        participle = self[index].is_past and "ing" not in self[index].text
        return participle and bool(self.texts(index - 2, index) & senses.PRESENT) and self[index - 2].text != "we"


class Vocabulary:
    """The built-in cues and the user's own."""

    def __init__(self, parties: Iterable[str], channels: Iterable[str], phrases: Iterable[str]) -> None:
        built_in: tuple[tuple[Kind, str], ...] = (
            ("passing", cues.PASSING),
            ("telling", cues.TELLING),
            ("contacting", cues.CONTACTING),
            ("staff", cues.STAFF),
            ("channel", cues.CHANNELS),
            ("occasion", cues.OCCASIONS),
            ("private", cues.PRIVATE_CHANNELS),
            ("dealing", cues.DEALINGS),
            ("maybe", cues.MAYBE_OUTSIDERS),
            ("outsider", cues.OUTSIDERS),
            ("phrase", cues.PHRASES),
            ("public", cues.PUBLIC),
        )
        self._entries: dict[tuple[str, ...], Kind] = {}
        self._first_words: dict[str, int] = {}
        for kind, entries in built_in:
            for entry in entries.split():
                self._learn(entry.split("_"), kind)
        own: tuple[tuple[Kind, Iterable[str]], ...] = ("private", channels), ("own-party", parties), ("phrase", phrases)
        for kind, texts in own:
            for text in texts:
                self._learn([word.casefold() for word in _find_words(text)], kind)

    def _learn(self, words: list[str], kind: Kind) -> None:
        nouns = kind not in (*VERBS, "phrase")
        for entry in [(*words[:-1], words[-1] + ending) for ending in ("", "s")[: 1 + nouns]] if words else ():
            self._entries[entry] = kind
            self._first_words[entry[0]] = max(len(entry), self._first_words.get(entry[0], 0))

    def read(self, sentence: str) -> list[Word]:
        found = _find_words(sentence)
        words, index = [], 0
        while index < len(found):
            word = _word(found[index])
            for length in range(self._first_words.get(word.text, 0), 0, -1):
                entry = tuple(map(str.casefold, found[index : index + length]))
                if kind := self._entries.get(entry):
                    word = Word(" ".join(entry), kind, word.capital, word.acronym, kind in VERBS)
                    index += len(entry) - 1
                    break
            words.append(word)
            index += 1
        return words


@lru_cache(maxsize=8192)
def _word(written: str) -> Word:
    text = written.casefold()
    if _CODE.fullmatch(written):
        return Word(text, "code")
    is_past = text in senses.IRREGULAR_PAST or (text.endswith("ed") and not text.endswith(("eed", "based")))
    return Word(text, "", written[0].isupper(), written.isupper(), is_past)


def _find_words(text: str) -> list[str]:
    return _WORD.findall(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("\N{EM DASH}", " - "))


vocabulary = cache(Vocabulary)
