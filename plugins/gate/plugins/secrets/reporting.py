"""One shape of finding for a secret, whichever rule found it."""

from collections.abc import Iterator

from gate.hookspecs import Finding, Match

_FIX = "Take it out, and read it from the environment or a secret store. If it has been shared anywhere, rotate it."
_UNGUESSABLE_LENGTH = 20


def secret_finding(match: Match, rule: str, message: str, secret: str, *, chosen: bool = False) -> Iterator[Finding]:
    """Yield the finding for a secret within a match, unless it is not new. A person has `chosen` a password."""
    lead = match.text[: max(match.text.find(secret), 0)]
    # A match of several lines is new if any of them is, though the secret's own may not be.
    if "\n" in match.text.rstrip() and match.change and secret in match.change.previous_text:
        return
    lines_down = lead.count("\n") if match.value == match.text and match.encoding != "base64" else 0
    yield match.finding(
        rule,
        message,
        value="\n".join(map(str.strip, secret.splitlines())),
        line=match.line and match.line + lines_down,
        guessable=chosen or len(secret) < _UNGUESSABLE_LENGTH,
        fix=_FIX,
    )
