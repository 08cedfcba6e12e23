"""Credentials: the Kingfisher catalogue, offline, generic rules of our own, and rule files in gitleaks' format."""

from collections.abc import Iterable, Iterator, Sequence

from gate.hookspecs import About, File, Finding, Host, Match, Pattern, Setting, Settings, hookimpl
from gate.plugins.secrets import catalogue
lazy from gate.plugins.secrets import builtin, rule_files
lazy from gate.plugins.secrets.rule_files import RuleSet, allowlists, applying

_RULES = ".gitleaks.toml"
_IGNORED = ".gitleaksignore"


@hookimpl
def describe_plugin() -> About:
    return About(
        "Tokens, keys and passwords",
        settings=(
            Setting("rule_files", "files", "More rules, in gitleaks' format.", tightens=True),
            Setting("gitleaks_files", "bool", f"Whether to read {_RULES} and {_IGNORED}.", True, tightens=(True,)),
        ),
        policy_files=(_RULES, _IGNORED),
        allow_comments=("gitleaks:allow", "betterleaks:allow", "kingfisher:ignore", "pragma: allowlist secret"),
    )


@hookimpl
def declare_patterns(settings: Settings, host: Host) -> Iterator[Pattern]:
    yield from catalogue.patterns(host)
    for rule_set in _rule_sets(settings, host):
        yield from rule_set.patterns()


@hookimpl
def scan_commit(matches: Sequence[Match], settings: Settings, host: Host) -> Iterable[Finding]:
    hits = list(builtin.confirm(matches, host))
    rule_sets = _rule_sets(settings, host)
    for rule_set in rule_sets:
        hits += applying.confirm(rule_set, matches)
    hits = list(builtin.most_specific(hits))
    ignore_file = _repository_file(_IGNORED, settings, host)
    if hits and (rule_sets or ignore_file):
        return allowlists.remaining(hits, rule_sets, ignore_file, host)
    return [finding for _, finding in hits]


def _repository_file(name: str, settings: Settings, host: Host) -> File | None:
    return host.policy_file(name) if settings["gitleaks_files"] else None


def _rule_sets(settings: Settings, host: Host) -> list[RuleSet]:
    files = dict.fromkeys(filter(None, [*settings["rule_files"], _repository_file(_RULES, settings, host)]))
    if not files:
        return []
    return [rule_files.load(file, host) for file in files]
