"""Yelp's detect-secrets, offline."""

from collections.abc import Iterator

from gate.hookspecs import About, Commit, Finding, Host, Setting, Settings, hookimpl
lazy from gate.plugins.detect_secrets import scanning

BASELINE_FILE = ".secrets.baseline"


@hookimpl
def describe_plugin() -> About:
    return About(
        "A second opinion from the detect-secrets library",
        enabled=False,
        settings=(
            Setting("baseline", "files", f"A baseline to use in place of {BASELINE_FILE}. The last one counts."),
        ),
        policy_files=(BASELINE_FILE,),
        allow_comments=("pragma: allowlist secret", "pragma: allowlist-secret", "pragma: whitelist secret"),
    )


@hookimpl
def scan_commit(commit: Commit, settings: Settings, host: Host) -> Iterator[Finding]:
    return scanning.scan(commit, settings, host)
