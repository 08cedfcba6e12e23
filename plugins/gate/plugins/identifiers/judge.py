"""From matches to findings. The cheap tests come first, and git is asked only about what survives them."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import Finding, Host, Match, Pattern
from gate.plugins.identifiers import addresses, people, places, references

_FIX = "Replace it with a made-up value, or read it from configuration that is not committed."
_EMAIL_FIX = "Use an address at example.com. If the domain is yours, add it to plugins.identifiers.own_domains."


def findings(matches: Sequence[Match], own_domains: Sequence[str], host: Host) -> Iterator[Finding]:
    suspects = [(match, finding) for match in matches if (finding := _judge(match, own_domains, host))]
    if suspects:
        before = (commit.id if (commit := matches[0].commit) else None) or "HEAD"
        published = host.published({match.value for match, _ in suspects if "\n" not in match.value}, before)
        yield from (finding for match, finding in suspects if match.value not in published)


def _judge(match: Match, own_domains: Sequence[str], host: Host) -> Finding | None:
    if isinstance(match.pattern, Pattern) and match.pattern.group:  # Only the user's shapes have one.
        return match.finding(match.pattern.id, "An identifier of a shape on your list.", fix=_FIX)
    if match.path and places.is_third_party(match.path):
        return None
    if match.pattern.id == "email":
        address = addresses.outside_address(match)
        if address and not people.is_insider(address, match.commit, own_domains, host):
            return match.finding("email-address", "An email address outside your own domains.", fix=_EMAIL_FIX)
    elif references.is_reference(match, host):
        return match.finding("project-reference", "This looks like a hosted project's reference.", fix=_FIX)
    return None
