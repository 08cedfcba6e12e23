"""Credentials: the Kingfisher catalogue, offline."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Finding, Host, Match, Pattern, hookimpl
from gate.plugins.secrets import catalogue


@hookimpl
def describe_plugin() -> About:
    return About(
        "Tokens, keys and passwords",
        allow_comments=("gitleaks:allow", "betterleaks:allow", "kingfisher:ignore", "pragma: allowlist secret"),
    )


@hookimpl
def declare_patterns(host: Host) -> Iterator[Pattern]:
    yield from catalogue.patterns(host)


@hookimpl
def scan_commit(matches: Sequence[Match], host: Host) -> Iterator[Finding]:
    from gate.plugins.secrets import builtin

    return (finding for _, finding in builtin.most_specific(list(builtin.confirm(matches, host))))
