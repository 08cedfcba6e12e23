"""Credentials: the Kingfisher catalogue, offline."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Finding, Host, Match, Pattern, hookimpl
from gate.plugins.secrets import catalogue, urls


@hookimpl
def describe_plugin() -> About:
    return About(
        "Tokens, keys and passwords",
        allow_comments=("gitleaks:allow", "betterleaks:allow", "kingfisher:ignore", "pragma: allowlist secret"),
    )


@hookimpl
def declare_patterns(host: Host) -> Iterator[Pattern]:
    yield from catalogue.patterns(host)
    yield urls.PATTERN


@hookimpl
def scan_commit(matches: Sequence[Match], host: Host) -> Iterator[Finding]:
    for match in matches:
        if match.pattern is urls.PATTERN:
            yield from urls.confirm(match)
        else:
            from gate.plugins.secrets import kingfisher

            yield from kingfisher.confirm(match, host)
