"""One shape of finding for a secret, whichever rule found it."""

from gate.hookspecs import Finding, Match

_FIX = "Take it out, and read it from the environment or a secret store. If it has been shared anywhere, rotate it."
_UNGUESSABLE_LENGTH = 20


def secret_finding(match: Match, rule: str, message: str, secret: str, *, chosen: bool = False) -> Finding:
    """Return the finding for a secret within a match. A person may have `chosen` it, and then it can be guessed."""
    lead = match.text[: max(match.text.find(secret), 0)]
    lines_down = lead.count("\n") if match.value == match.text and match.encoding != "base64" else 0
    return match.finding(
        rule,
        message,
        value="\n".join(map(str.strip, secret.splitlines())),
        line=match.line and match.line + lines_down,
        guessable=chosen or len(secret) < _UNGUESSABLE_LENGTH,
        fix=_FIX,
    )


def is_new(match: Match, secret: str) -> bool:
    """A match of several lines is new if any of them is, though the secret's own may not be."""
    return not ("\n" in match.text.rstrip() and match.change and secret in match.change.previous_text)
