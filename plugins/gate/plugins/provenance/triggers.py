"""Expressions for Hyperscan that fire on any sentence worth reading, and on little else."""

from collections.abc import Sequence

from gate.plugins.provenance import cues

_SHORT = 7
_GAP = r"[\s*_>-]+"
_WORD = rf"(?:\w+{_GAP})"
_OWNS = r"(?:'|\xe2\x80\x99)s"
_NAME = r"\b[A-Z][a-z]{2}\w*"
_LINK = rf"{_GAP}(?:with|w/|from|at){_GAP}(?:(?:the|an?){_GAP})?"


def built_in() -> str:
    """A rare cue is enough. A common one needs a neighbour."""
    rare = (cues.OUTSIDERS, cues.DEALINGS, cues.PRIVATE_CHANNELS, cues.CONTACTING, cues.TELLING, cues.PHRASES)
    party, occasion, staff, verb = map(_any_of, (cues.MAYBE_OUTSIDERS, cues.OCCASIONS, cues.STAFF, cues.PASSING))
    owner = rf"(?:{party}|{_NAME}){_OWNS}{_GAP}{_WORD}{{0,2}}|(?i:\btheir|\bexternal){_GAP}{_WORD}?|{party}\s+"
    venue = rf"(?i:\b(?:on|during)\s(?:an?|the|our|last|this|\w+{_OWNS}))\s{_WORD}{{0,2}}"
    return "|".join(
        (
            _rare(" ".join(rare).split()),
            rf"(?:{_any_of(cues.PERSON_KINDS)}\s+|(?i:\b(?:per|by|from))\s+(?:(?:the|an?|one)\s+)?){party}",
            rf"\b[Cc]lient(?:{_OWNS}|\s[a-z]+ed\b)|(?:ed\sby|asked)\s{_NAME}\s(?:during|via|over|about|in\s(?:the|our))\b",
            rf"(?:{owner})(?:{staff}|{occasion})",
            rf"(?:{venue}|[a-z]\s{_NAME}\s){occasion}|{occasion}(?:\s#?\d+)?{_LINK}(?:[A-Z]|{_WORD}?{party})",
            rf"(?:{party}|{_NAME}|{staff})\s(?:(?:(?:has|had|also|just)\s)?{verb}|at\s[A-Z][a-z])",
            rf"(?:ed|sent|gave|given|wrote)\s+(?:{_WORD}{{0,2}}(?:to|with)\s+)?(?:us|me)\b",
            r"(?i:\b(?:by|via|over|an|the)\s(?:e-?mail|mail|phone)\b)",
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
