"""Deciding whether letters that spell a phrase really are that phrase, as a reader would see it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gate.core.matching.folding import LETTERS, is_invisible

_STOPS = ".,;:!?"
_LEADER = r"""[ \t]*(?:[#*/>;%!]+|--|"{3})?[ \t"'`*_]*"""
_BETWEEN_WORDS = rf"""[^\n()\[\]{{}}<>=|]{{0,4}}|[ \t]+|[ \t"'`*_+\\&/-]*\r?\n{_LEADER}"""
_HYPHENATION = rf"-\r?\n{_LEADER}"
_CHANCE_LENGTH = 8
"""A phrase with fewer letters than this turns up by chance in hashes and compressed data."""


def breaks_of(phrase: str) -> dict[int, str]:
    """Return the positions among a phrase's letters at which a new word starts, and what the phrase has there."""
    places = letter_places(phrase)
    return {
        position: gap
        for position, (left, right) in enumerate(pairwise(places), 1)
        if left != right and ((gap := _visible(phrase[left + 1 : right])) or _is_edge(phrase, left, right))
    }


def letter_places(text: str) -> list[int]:
    """Return, for each letter of the folded text, the index of the character that it came from."""
    return [index for index, character in enumerate(text) for _ in LETTERS[ord(character)]]


def reads_as_phrase(text: str, places: Sequence[int], first: int, last: int, breaks: dict[int, str]) -> bool:
    """Whether letters `first` to `last` are whole words, parted only where the phrase's words are."""
    start, end = places[first], places[last]
    if first and not (_is_edge(text, places[first - 1], start) or text[max(start - 2, 0) : start] in (r"\n", r"\t")):
        return False
    if last + 1 < len(places) and not _is_edge(text, end, places[last + 1]):
        return False
    for position, (left, right) in enumerate(pairwise(places[first : last + 1]), 1):
        if (gap := _visible(text[left + 1 : right])) and not _may_part(gap, breaks.get(position)):
            return False
    return last - first + 1 >= _CHANCE_LENGTH or not _is_noise(text, start, end + 1)


def _visible(text: str) -> str:
    return "".join(character for character in text if not is_invisible(character))


def _is_edge(text: str, left: int, right: int) -> bool:
    """Whether a word ends between two neighbouring letters."""
    if left == right:
        return False
    before, after = text[left], text[right]
    return (
        bool(_visible(text[left + 1 : right]))
        or before.isdigit() != after.isdigit()
        or (after.isupper() and (not before.isupper() or text[right + 1 : right + 2].islower()))
        or _is_unspaced(before)
        or _is_unspaced(after)
    )


def _is_unspaced(character: str) -> bool:
    """Whether a letter's script joins words without spaces: Thai to Khmer, and Chinese, Japanese and Korean."""
    code = ord(character)
    return 0x0E00 <= code < 0x1200 or 0x1780 <= code < 0x1800 or 0x2E80 <= code < 0xD800 or 0xFF66 <= code < 0xFFA0


def _may_part(gap: str, own_gap: str | None) -> bool:
    if own_gap is None:
        return bool(re.fullmatch(_HYPHENATION, gap))
    if gap.strip() == own_gap.strip() and gap.count("\n") < 2:
        return True
    ends_a_clause = gap[0] in _STOPS and gap[0] not in own_gap and gap[1:2].isspace()
    return not ends_a_clause and bool(re.fullmatch(_BETWEEN_WORDS, gap.lstrip(_STOPS)))


def _is_noise(text: str, start: int, end: int) -> bool:
    """Whether a short word sits in a hash, in base64 or in binary data, rather than among other words."""
    before, word, after = text[max(start - 24, 0) : start], text[start:end], text[end : end + 24]
    garbage = r"[\0-\x08\x0e-\x1f\udc80-\udcff]"
    if len(re.findall(garbage, before + after)) > 6:
        legible = re.split(garbage, before)[-1] + word + re.split(garbage, after)[0]
        written = word.isascii() and word.isalnum() and (word.islower() or word.isupper() or word.istitle())
        return len(legible) < 16 and not (written and len(word) >= 5)
    token = re.split(r"[^A-Za-z0-9+/]", before)[-1] + word + re.split(r"[^A-Za-z0-9+/]", after)[0]
    # Words in an identifier average over three letters. Random text changes case or kind far more often.
    return len(token) >= 20 and len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", token)) * 3 > len(token)
