"""Picking out of some text the tokens that could identify its source."""

import re

from gate.hookspecs import GateError, Host
from gate.plugins.tainted_terms.common import COMMON_WORDS

_TOKEN = re.compile(r"[^\W_]+(?:(?:_+|-)[^\W_]+)*")
_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_HOST = re.compile(r"(?i)(?<![\w.-])(?:[\w-]{1,63}\.){1,8}(?:com|net|org|io|co|ai|cloud|internal|corp|lan)\b(?![(\w])")
_TICKET = re.compile(r"[A-Z]{2,}-\d{2,}")
_UUID = re.compile(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "er", "ly")
_SHORTEST, _LONGEST = 5, 64
_LONGEST_RUN = 20
"""A longer run of mixed letters and digits is a hash or a key."""


def extract(text: str) -> list[str]:
    """Return the identifier-shaped tokens, host names and lone words of a text, less the common ones."""
    found = [token for token in _TOKEN.findall(text) if _is_identifier(token)]
    found += (name for name in _HOST.findall(text) if not all(map(_is_common, _PARTS.findall(name))))
    lone = (line.strip() for line in text.splitlines())
    found += (word for word in lone if word.isalpha() and not all(map(_is_common, _PARTS.findall(word))))
    return [token for token in dict.fromkeys(found) if _SHORTEST <= len(token) <= _LONGEST]


def extract_without_secrets(text: str, host: Host) -> list[str]:
    """Return what `extract` does, less any token that is a secret or a blocked term, or a part of one."""
    redacted = host.redact(text)
    if "[redacted]" not in redacted:
        if redacted.startswith("(withheld"):
            raise GateError("the text could not be checked for secrets, so nothing was added. See: gate plugins")
        return extract(text)
    # Redacted text is one printable line, with its line breaks and tabs spelt out.
    left = set(extract(re.sub(r"\\(?:[nrt]|x\w\w|u\w{4})", "\n", redacted)))
    return [token for token in extract(text) if token in left]


def _is_identifier(token: str) -> bool:
    if _UUID.fullmatch(token):
        return True
    parts = _PARTS.findall(token)
    words = [part for part in parts if not part.isdigit()]
    if len(parts) < 2 or not words or len(token) > _LONGEST or _is_random(token):
        return False
    if _TICKET.fullmatch(token):
        return not _is_common(words[0])
    if all(map(_is_common, words)):  # Such words still name something when there are several, or with a long number.
        return "-" not in token and (len(words) > 3 or any(len(part) > 4 for part in parts if part.isdigit()))
    return True


def _is_random(token: str) -> bool:
    runs = re.split(r"[_-]", token)
    return any(len(run) > _LONGEST_RUN and len(_PARTS.findall(run)) * 3 > len(run) for run in runs)


def _is_common(word: str) -> bool:
    word = word.lower()
    stems = (word.removesuffix(ending) for ending in _ENDINGS)
    return (len(word) < 3 and word.isascii()) or any({stem, f"{stem}e"} & COMMON_WORDS for stem in stems)
