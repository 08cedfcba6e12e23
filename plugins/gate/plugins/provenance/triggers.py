"""Expressions for Hyperscan that fire on any sentence worth reading, and on little else."""

from collections.abc import Sequence

from gate.plugins.provenance import cues

_SHORT = 7
_GAP = r"[\s*_>-]+"
_WORD = rf"(?:\w+{_GAP})"
_OWNS = r"(?:'|\xe2\x80\x99)s"
_PAST = r"(?:[a-z]+ed|sent|wrote|gave|saw|hit|found|ran|wants|needs|says)\b"
_NAME = r"\b[A-Z][a-z]{2}\w*"


def built_in() -> str:
    rare = f"{cues.OUTSIDERS} {cues.PRIVATE_CHANNELS} {cues.CONTACTING} {cues.TELLING} {cues.PHRASES}"
    party, channel, staff = _any_of(cues.MAYBE_OUTSIDERS), _any_of(cues.CHANNELS), _any_of(cues.STAFF)
    return "|".join(
        (
            _rare(rare.split()),
            rf"(?i:\b(?:per|by|from|with|for){_GAP}(?:(?:the|an?|one){_GAP})?){party}(?:[\s,.:)]|\z)",
            rf"(?i:\b(?:{'|'.join(cues.PERSON_KINDS.split())}){_GAP}){party}",
            rf"{party}(?:{_OWNS}|\s+(?:(?:has|had|also|just)\s+)?(?:{_PAST}|{staff}|{channel})|\s+(?:at|from)\s+[A-Z])",
            rf"(?i:\btheir{_GAP}){_WORD}?(?:{staff}|{channel})",
            rf"\b[Tt]he\s{_NAME}\s{_WORD}?{channel}|{staff}\s(?:at|from)\s[A-Z]|'s\s{_WORD}?{staff}\s{_PAST}",
            rf"{channel}{_GAP}(?:with|from){_GAP}(?:the{_GAP})?[A-Z]",
            rf"{_NAME}{_OWNS}{_GAP}{_WORD}?{_WORD}?(?:{staff}|{channel})",
            rf"{_NAME}{_GAP}(?:team|staff|demo|pilot|asked|sent|shared|raised|flagged|reported|described|forwarded|confirmed|wants|requested)\b",
            rf"{_NAME}\s+{staff}\s+{_PAST}",
            rf"[a-z,]\s[A-Z][a-z]{{3,}}\s{_any_of(cues.PASSING)}",
            rf"(?i:\b(?:on|during){_GAP}(?:an?|the|our|last|this|\w+{_OWNS}){_GAP}{_WORD}?{_WORD}?call\b)",
            rf"(?:ed|sent|gave|given|wrote|[a-z] let){_GAP}(?:{_WORD}?{_WORD}?(?:to|with|for){_GAP})?(?:us|me)\b",
            r"(?i:\b(?:by|via|over|an)\se-?mail\b)",
        )
    )


def for_entries(entries: Sequence[str]) -> str:
    return f"(?i){'|'.join(map(_longest_plain_run, entries))}"


def _any_of(entries: str) -> str:
    return rf"(?i:\b(?:{'|'.join(entries.split()).replace('_', _GAP)})s?\b)"


def _rare(entries: list[str]) -> str:
    """Long words need no edges, and without them compile three times sooner."""
    long = "|".join(entry for entry in entries if len(entry) > _SHORT).replace("_", _GAP)
    return f"(?i:{long})|{_any_of(' '.join(entry for entry in entries if len(entry) <= _SHORT))}"


def _longest_plain_run(entry: str) -> str:
    """Return what an entry holds however it is spaced. Hyperscan knows the case of ASCII letters only."""
    runs = "".join(c if c.isascii() and c.isalnum() else " " for c in entry).split()
    return max(runs, key=len, default=r"[^\x00-\x7f]{2}")
