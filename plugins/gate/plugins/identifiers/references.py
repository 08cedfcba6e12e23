"""Telling a project's reference from hashes, commit ids, numbers and words of the same length."""

import re
from functools import cache
from itertools import pairwise

from gate.hookspecs import GateError, Host, Match

_PROJECT = re.compile(r"(?i)project|supabase|tenant|workspace|instance|customer|account")
_HASH = re.compile(
    r"(?i)(?<![a-z])(?:sha\d*|md5|blake\w*|crc\d*|hash\w*|checksum|digest|etag|integrity|fingerprint|commits?|blob"
    r"|tree|rev|revision|revert\w*|cherry.pick\w*|nonce|salt|iv|hex\w*|unhexlify|boundary|serial|"
    r"gist|signature|version|webpack|badges?)(?![a-z])"
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BUILT_FILE = re.compile(r"(?:\.[a-z-]+)?\.(?:m?js|css|map|png|jpe?g|gif|svg|webp|ico|woff2?|ttf|eot|wasm)\b")
_FEWEST_DIGITS = 7
_COMMON_PAIRS = frozenset(
    """th he in er an re on at en nd ti es or te of ed is it al ar st to nt ng se ha as ou io le ve co me de hi ri ro ic
    ne ea ra ce li ch ll be ma si om ur ca el ta la ns di fo ho pe ec pr no ct us ac ot il tr ly nc et ut ss so rs un lo
    wa ge ie wh ee wi em ad ol rt po we na ul ni ts mo ow pa im mi ai sh ir su id os iv ia am fi ci vi pl ig tu ev ld ry
    mp fe bl ab gh ty op wo sa ay ex ke fr oo av ag if ap gr od bo sp rd do uc bu ei ov by rm ep tt oc fa ef cu rn sc gi
    da yo cr cl du ga qu ue ff ba ey ls va um pp ua up lu go ht ru ug ds lt pi rc rr eg au ck ew mu br bi pt ak pu ui rg
    ib my oj je iz za""".split()
)
_WORDLIKE_PAIRS = 16
"""Of 19. About a quarter of random pairs of letters are common ones, and nearly all of those in words."""


def is_reference(match: Match, host: Host) -> bool:
    value = match.value.lower()
    if _is_filler(value):
        return False
    if match.pattern.id == "letters":
        return sum(map(_COMMON_PAIRS.__contains__, map("".join, pairwise(value)))) < _WORDLIKE_PAIRS
    lead = _CAMEL_HUMP.sub(" ", match.before[-80:].rpartition("\n")[2])
    if not _PROJECT.search(lead[-32:]) and _is_hash_or_number(match, lead):
        return False
    return not value.isdigit() and not _names_an_object(value, host)


def _is_filler(value: str) -> bool:
    """Whether someone made this up: it counts upwards, or has few characters."""
    steps = sum(ord(right) - ord(left) in (0, 1) for left, right in pairwise(value))
    return steps >= 13 or len(set(value)) < _FEWEST_DIGITS


def _is_hash_or_number(match: Match, lead: str) -> bool:
    return bool(
        _HASH.search(lead)
        or _BUILT_FILE.match(match.after)
        or re.fullmatch(r"\d+[eEfFdD]\d*", match.value)
        or re.search(r"(?:@|\\|%|\.\.|\?v=|gist\.github\.com/\S*)$", lead)
        or match.encoding
        or "\0" in match.before + match.after
        or re.search(r"[A-Za-z0-9+/]{30}[+/]$", lead)
    )


@cache
def _names_an_object(value: str, host: Host) -> bool:
    try:
        return bool(host.git("rev-parse", f"--disambiguate={value}").strip())
    except GateError:
        return False
