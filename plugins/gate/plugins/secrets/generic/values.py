"""What a value looks like, whatever it is called."""

import re
from enum import IntEnum

from gate.plugins.secrets.generic.randomness import is_patterned, is_random


class Look(IntEnum):
    HARMLESS = 0
    WEAK = 1
    """Could be a password, and could as well be made up for a test or a manual."""
    CHOSEN = 2
    """Words and digits."""
    STRONG = 3
    """Words, digits and symbols."""
    RANDOM = 4


_NEVER_SECRET = {
    "a variable": r"^\$[a-z_]+(?:\[\w+\]|->\w|[:/]\$)|^\$[A-Z0-9_]+$|^\$env:|^%\w+%$",
    "a template": r"[$#%]\{.*\}|^[$#%]?\{[\w.]*$|^\$\(|\$\(\w+\)$|\{\{|\{%|<%=|%\(\w+\)s"
    r"|\{[\w.\[\]]*(?:\([\w.]*\))?\}(?:$|[:@/])",
    "a gap to fill": r"^<.*>$|^\[.*\]$|^__\w+__$|\.\.\.|…|\*\*\*|(?i:xxxx)",
    "a stand-in": r"(?i:example|sample|placeholder|change[_-]?(?:me|it|this)|replace[_-]?(?:me|this|with)|redacted"
    r"|dummy|(?<![a-z])(?:your|fake|mock|todo|insert|invalid|wrong|incorrect)|[_-]here$|not[_-]?(?:a[_-]?)?real)",
    "a hash": r"^\$(?:2[abxy]?|[156y]|apr1|argon2\w*|pbkdf2[\w-]*|scrypt|[PH])\$|^\{[\w-]+\}|^\*[0-9A-F]{40}$|^SCRAM-"
    r"|^(?i:sha|md|pbkdf2_sha|blake)\d+[:$=-]",
    "ciphertext": r"^ENC[(\[]|^\$ANSIBLE_VAULT|^vault:|^\{AQA|^Ag[A-D][\w+/]{300}|^AQICAH",
    "a public key": r"^(?:ssh-|ecdsa-|AAAA[BCE]|MI[IG][\w+/]{50}|MFkw|MCow|LS0tLS1|----|pk[_.]|phc_|age1)"
    r"|^6L[\w-]{38}$|^0x[0-9a-fA-F]{40}$",
    "an address": r"^[a-z][a-z0-9+]*://|^(?:arn|urn|file|classpath|env):|^(?:~|\.\.?|[A-Z]:)[/\\]|^(?:/[a-z0-9_.-]+){2}"
    r"|^[\w./-]+\.(?:json|ya?ml|pem|key|txt|p12|pfx|jks|crt|png|svg|html?|php|py|js|gpg|com|org|net|io)$"
    r"|^[\w.+-]+@[a-z0-9-]+(?:\.[a-z]{2,})+$",
    "a version, a date or a colour": r"^[v^~<>=]*\d+\.(?:\d+|x)(?:[.-][\w.+-]+)?$|^\d{4}-\d\d-\d\d|^#[0-9a-fA-F]{3,8}$",
    "an expression or escapes": r"\[\^|\[.*[a0]-[z9]|\\[xdswu].*\\[xdswu]|\.[*+]\W",
}
# A generated password can look like these by chance, so they excuse only what is not random.
_SELDOM_SECRET = {
    "a variable": r"^\$[A-Za-z_][A-Za-z_.:>-]*\d?$|^@[A-Za-z_.]+@?$|^[*&:][A-Za-z_]+\d?$|^%[sdv]\b|\$[A-Z]+_[A-Z]",
    "a piece of code": r"^\(.*\)$|^\^.*\$$|^[+.].*[+.]$|^--[a-z]|^[,)]",
}
_STOCK_WORDS = """
    a abc access admin an and another api app auth bad bar baz client current database db default demo dev development
    empty foo foobar hello is key keyboard local long me my new no none null of old other p pass passphrase passw
    passwd password postgres private proxy pw pwd qux random rd really refresh required root safe secret secure server
    session short some ss string strong super test testing the this token top true user username valid value very w
    word world
"""
_STOCK = frozenset(_STOCK_WORDS.split())
_LONGEST_STOCK = max(map(len, _STOCK))
_CREDENTIAL_WORD = r"(?i)pass(?:w|ph)|secret|token|key|auth|pwd"
_SHORTEST = 6
_SHORTEST_CHOSEN = 8


def look_of(value: str) -> Look:
    if len(value) < _SHORTEST or not value.isprintable() or is_patterned(value) or _is_any(_NEVER_SECRET, value):
        return Look.HARMLESS
    if "%" in value and not re.search("%(?![0-9A-F]{2})", value):
        return look_of(re.sub("%..", "-", value))  # An escape's digits are no sign of trouble taken.
    if is_random(value):
        return Look.RANDOM
    has_digit = any(map(str.isdigit, value))
    has_symbol = bool(re.search(r"[!@#$%^&*+?~]", value))
    is_translation = not value.isascii() and not (has_digit and re.search("(?:[A-Za-z].?){3}", value))
    if is_translation or not any(map(str.isalpha, value)) or _is_any(_SELDOM_SECRET, value):
        return Look.HARMLESS
    if has_digit and has_symbol and len(value) >= _SHORTEST_CHOSEN:
        return Look.STRONG
    if is_stock(value):
        return Look.WEAK if has_digit and not (value.islower() or value.isupper()) else Look.HARMLESS
    if has_digit:
        return Look.CHOSEN if len(value) >= _SHORTEST_CHOSEN and not _is_identifier(value) else Look.WEAK
    return Look.HARMLESS if re.search(_CREDENTIAL_WORD, value) or _is_label(value) else Look.WEAK


def _is_any(forms: dict[str, str], value: str) -> bool:
    return bool(re.search("|".join(forms.values()), value))


def is_stock(value: str) -> bool:
    """Whether a value is only the words that people type when any will do, and perhaps a number."""
    letters = "".join(filter(str.isalpha, value.lower()))
    ends = {0}
    for end in range(1, len(letters) + 1):
        if any(start in ends and letters[start:end] in _STOCK for start in range(end - _LONGEST_STOCK, end)):
            ends.add(end)
    return len(letters) in ends


def _is_identifier(value: str) -> bool:
    return bool(re.fullmatch(r"[a-z0-9]+(?:[_.:/-]+[a-z0-9]+)+|[A-Z0-9]+(?:_[A-Z0-9]+)+", value))


def _is_label(value: str) -> bool:
    """Whether a value without digits reads as a name in code or a word on a screen."""
    return not re.search(r"[!@#$%^&*].|^[a-z-]+$", value)
