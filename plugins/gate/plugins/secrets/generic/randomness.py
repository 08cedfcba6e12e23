"""Telling what a machine drew from what a person wrote."""

import re
from itertools import pairwise

# The letters that commonly follow each letter in English and in identifiers: about 260 of the 676 pairs.
_FOLLOWERS = """
a:bcdgiklmnprstuvwy b:aeijlorsuy c:acehiklmorstu d:adeilorsu e:acdefglmnopqrstvwxy f:aefilorstu g:aehilnrsu
h:aeio i:abcdefglmnoprstvxz j:aeou k:eis l:adeilostuy m:abdeimopsu n:acdefgiklnopstuv o:bcdfgiklmnoprstuvw
p:aeiloprstuy q:u r:acdefgiklmnoprstuy s:acehilopstuwy t:acdefhilmoprstuy u:abcefilmnprst v:aei w:aeinor
x:eipt y:npst z:e
"""
_COMMON_PAIRS = {row[0] + letter for row in _FOLLOWERS.split() for letter in row[2:]}
_ODD_SHARE = 0.42
_FEWEST_ODD = 5
_LONG = 28


def is_random(text: str) -> bool:
    """Whether many neighbouring letters and digits are such as words and numbers do not have."""
    if re.fullmatch(r"(?=.*\d)(?=.*[a-fA-F])[0-9a-fA-F-]{16,}", text):
        return not is_patterned(text)
    if re.fullmatch(r"[^\W_]{1,7}(?:[_./:-]+[^\W_]{1,7})*", text) and len(text) < _LONG:  # as a version or a host is
        return False
    pairs = [pair for pair in map("".join, pairwise(text)) if pair.isascii() and pair.isalnum() and not pair.isdigit()]
    odd = sum(pair.lower() not in _COMMON_PAIRS or (pair[0].islower() and pair[1].isupper()) for pair in pairs)
    return odd >= max(_FEWEST_ODD, _ODD_SHARE * len(pairs)) and not is_patterned(text)


def is_patterned(text: str) -> bool:
    """Whether a text mostly counts up or repeats itself, as made-up values do."""
    steps = sum(ord(right) - ord(left) in (0, 1) for left, right in pairwise(text.lower()))
    triples = {text[start : start + 3] for start in range(min(len(text), 64) - 2)}
    return steps > 0.6 * len(text) or len(triples) < 0.55 * (min(len(text), 64) - 2)
