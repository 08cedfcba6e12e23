"""Confirming the built-in rules' matches, so that one secret gives one finding."""

from collections.abc import Iterable, Iterator, Sequence

from gate.hookspecs import Finding, Host, Match, Pattern
from gate.plugins.secrets.catalogue import GENERIC, GROUP
lazy from gate.plugins.secrets import kingfisher
lazy from gate.plugins.secrets.generic import credentials, private_keys

Hit = tuple[Match, Finding]
_SAMPLE_CLAIMS = "IxMjM0NTY3ODkwIiwibmFtZSI6IkpvaG4gRG9l"  # John Doe, in the JSON Web Token that every tutorial shows
_KEY_SHAPES = ("pem", "putty", "der")
# Where rules meet on one value, the one that says most about it is reported. Vendors' rules come before all these.
_VAGUENESS = {
    "kubernetes-secret-yaml": 1,
    "url-password": 2,
    "auth-header": 2,
    "generic-password": 3,
    "generic-secret": 4,
}


def confirm(matches: Iterable[Match], host: Host) -> Iterator[Hit]:
    for match in matches:
        if isinstance(match.pattern, Pattern) and match.pattern.group == GROUP and _SAMPLE_CLAIMS not in match.text:
            yield from ((match, finding) for finding in _findings(match, host))


def _findings(match: Match, host: Host) -> Iterator[Finding]:
    shape = match.pattern.id.removeprefix(GENERIC)
    if shape == match.pattern.id:
        return kingfisher.confirm(match, host)
    if shape in _KEY_SHAPES:
        return private_keys.confirm(shape, match)
    return credentials.confirm(shape, match)


def most_specific(hits: Sequence[Hit]) -> Iterator[Hit]:
    """Leave out each generic finding whose value a better one on its line covers."""
    lines: dict[object, list[Hit]] = {}
    for match, finding in sorted(hits, key=lambda hit: _vagueness(hit[1])):
        kept = lines.setdefault((finding.where, finding.path, finding.line), [])
        if not (_vagueness(finding) and any(_covers(other, (match, finding)) for other in kept)):
            kept.append((match, finding))
            yield match, finding


def _vagueness(finding: Finding) -> int:
    return _VAGUENESS.get(finding.rule, 5 if "generic" in finding.rule else 0)  # as gitleaks treats such an id


def _covers(better: Hit, hit: Hit) -> bool:
    one, other = better[1].value or "", hit[1].value or ""
    # A value and what is decoded from it are one secret.
    if (better[0].encoding == "base64") != (hit[0].encoding == "base64"):
        return True
    return one in other or other in one
