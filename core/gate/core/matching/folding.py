"""Reducing text to its bare letters and digits, so that every way of writing a phrase becomes one literal."""

import re
import unicodedata

from gate.core.matching.spans import to_text

_ASCII_LOWER = bytes(range(256)).lower()
_ASCII_SEPARATORS = bytes(code for code in range(128) if not chr(code).isalnum() and code != ord("\n"))
# Accents, variation selectors and the Hangul fillers. Other scripts' marks change the word, and are kept.
_IGNORED = ((0x300, 0x36F), (0xFE00, 0xFE0F), (0xE0100, 0xE01EF), (0x115F, 0x1160), (0x3164, 0x3164), (0xFFA0, 0xFFA0))


def is_invisible(character: str) -> bool:
    """Whether a character neither is a letter nor separates letters."""
    return not character.isascii() and (
        unicodedata.category(character) == "Cf" or any(low <= ord(character) <= high for low, high in _IGNORED)
    )


class _Letters(dict[int, str]):
    """The letters and digits that each character stands for: none, one or several. A table for `str.translate`."""

    def __missing__(self, code: int) -> str:
        character = chr(code - 0xDC00 if 0xDC80 <= code <= 0xDCFF else code)  # A byte that is not UTF-8 is Latin-1.
        plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
        letters = "".join(c for c in plain if unicodedata.category(c)[0] in "LNM" and not is_invisible(c))
        if unicodedata.category(character)[0] not in "LNM" and len(letters) > 1:  # The trade mark sign is not "tm".
            letters = ""
        self[code] = letters = letters.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
        return letters


LETTERS = _Letters()


def fold(text: str) -> str:
    return text.translate(LETTERS)


def fold_lines(data: bytes) -> bytes:
    """Return `fold` of each line, in UTF-8, with the line breaks kept."""
    if not data.isascii():
        text = to_text(data)
        if b"\0" in data:  # In binary data the runs are too many to visit one by one.
            data = "\n".join(map(fold, text.split("\n"))).encode()
        else:
            data = re.sub(r"[^\0-\x7f]+", lambda run: fold(run[0]), text).encode()
    return data.translate(_ASCII_LOWER, _ASCII_SEPARATORS)
