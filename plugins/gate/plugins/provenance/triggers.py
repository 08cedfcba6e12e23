"""Expressions for Hyperscan that fire on any sentence worth reading, and on little else."""

from collections.abc import Sequence

from gate.plugins.provenance import cues

_SHORT = 7
_GAP = r"[\s*_>-]+"
_WORD = rf"(?:\w+{_GAP})"
_OWNS = r"(?:'|\xe2\x80\x99)s"
_NAME = r"\b[A-Z][a-z]{2}\w*"
_DEEDS = (
    "(?:asked|sent|shared|raised|flagged|reported|described|forwarded|confirmed|requested|suggested|wrote|wants|says"
    "|replied|noted|showed|presented|outlined|clarified)"
)


def built_in() -> str:
    """A rare cue is enough. A common one needs a neighbour, which may be on the next line."""
    rare = (cues.OUTSIDERS, cues.DEALINGS, cues.PRIVATE_CHANNELS, cues.CONTACTING, cues.TELLING, cues.PHRASES)
    party, occasion, staff, verb = map(_any_of, (cues.MAYBE_OUTSIDERS, cues.OCCASIONS, cues.STAFF, cues.PASSING))
    owner = rf"(?:{party}|{_NAME}){_OWNS} {_WORD}{{0,2}}|(?i:\btheir|\bexternal) {_WORD}?|{party} "
    venue = rf"(?i:\b(?:on|during) (?:an?|the|our|last|this|\w+{_OWNS})) {_WORD}{{0,2}}"
    paired = (
        rf"(?:{_any_of(cues.PERSON_KINDS)} |(?i:\b(?:per|by|from)) (?:(?:the|an?|one) )?){party}",
        rf"\b[Cc]lient(?:{_OWNS}| [a-z]+ed\b)|{party} (?:(?:has|had|also|just) )?{verb}",
        rf"(?:{owner})(?:{staff}|{occasion})",
        rf"(?:{venue}|(?:the|from|in|during|after) {_NAME} ){occasion}",
        rf"{occasion}(?: #?\d+)? (?:with|w/|from|at) (?:(?:the|an?) )?(?:[A-Z]|{_WORD}?{party})",
        rf"{staff} (?:{_DEEDS}|at [A-Z])|{_NAME} (?:{_DEEDS}|demo|pilot|call\b)",
        rf"(?:ed by|asked) {_NAME} (?:during|via|over|about|in (?:the|our))\b|[Pp]er {_NAME} (?:at|from)\b",
        r"\w at [A-Z][a-z]+ (?:[A-Z]\w+ )?(?:[a-z]+ed|says|sent|wrote)\b",
        rf"(?:ed|sent|gave|given|wrote|[a-z] let) (?:{_WORD}{{0,2}}(?:to|with) )?(?:us|me)\b",
        r"(?i:\b(?:by|via|over|an|the) (?:e-?mail|mail|phone)\b)",
    )
    return "|".join((_rare(" ".join(rare).split()), *paired)).replace(" ", r"\s+")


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
