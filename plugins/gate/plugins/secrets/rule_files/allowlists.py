"""What gitleaks' files let through."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import regex

from gate.hookspecs import File, Finding, GateError, Host, Match, decode
from gate.plugins.secrets.rule_files import PREFIX, RuleSet, Table

_TIMEOUT_SECONDS = 10
# The rules of gitleaks that would have made the findings of ours, so that a project's allowlists keep their meaning.
_GITLEAKS_NAMES = {
    "generic-password": ("generic-api-key", "curl-auth-user", "hashicorp-tf-password", "nuget-config-password"),
    "generic-secret": ("generic-api-key", "curl-auth-header"),
    "auth-header": ("generic-api-key", "curl-auth-header"),
    "url-password": ("generic-api-key",),
    "jwt": ("jwt-base64",),
}


def allowed_by(rule_set: RuleSet, match: Match, finding: Finding) -> bool:
    """Whether one of a file's allowlists covers a finding, or the file disables its built-in rule."""
    built_in = not match.pattern.id.startswith(PREFIX)
    names = _names(finding)
    lists = [entry for entry in rule_set.allowlists if not entry["targetrules"] or names & {*entry["targetrules"]}]
    lists += [entry for name in names & rule_set.rules.keys() for entry in rule_set.rules[name]["allowlists"]]
    return (built_in and not names.isdisjoint(rule_set.disabled)) or any(_covers(e, match, finding) for e in lists)


def remaining(
    hits: Iterable[tuple[Match, Finding]], rule_sets: Sequence[RuleSet], ignore_file: File | None, host: Host
) -> Iterator[Finding]:
    """Yield the findings that no trusted file lets through, and say which other files would have."""
    for match, finding in hits:
        files = [(rules.names[0], rules.trusted) for rules in rule_sets if allowed_by(rules, match, finding)]
        if ignore_file and _is_listed(ignore_file, match, finding):
            files.append((ignore_file.name, ignore_file.trusted))
        if not any(trusted for _, trusted in files):
            for name, _ in files:
                host.say(f"ignored what {name} allows or disables, as it is not trusted. Read it, then run: gate trust")
            yield finding


def _commit_id(match: Match) -> str | None:
    return match.commit.id if match.commit else None


def _names(finding: Finding) -> set[str]:
    return {finding.rule, finding.rule.removesuffix(".1"), *_GITLEAKS_NAMES.get(finding.rule, ())}


def _covers(allowlist: Table, match: Match, finding: Finding) -> bool:
    secret = match.text if finding.rule == "private-key" else finding.value or ""
    target = {"match": match.text, "line": match.line_text}.get(allowlist["target"], secret)
    checks = {
        "commits": lambda commit: commit == _commit_id(match),
        "paths": lambda expression: match.path and _search(expression, match.path),
        "regexes": lambda expression: _search(expression, target),
        "stopwords": lambda word: word in secret.lower(),
    }
    results = (any(map(check, allowlist[key])) for key, check in checks.items() if allowlist[key])
    return all(results) if allowlist["all"] else any(results)


def _search(expression: str, text: str) -> bool:
    try:
        return bool(regex.search(expression, text, timeout=_TIMEOUT_SECONDS))
    except TimeoutError:
        raise GateError(f"an allowlist's expression took over {_TIMEOUT_SECONDS} s. Simplify it.") from None


def _is_listed(ignore_file: File, match: Match, finding: Finding) -> bool:
    places = [f"{finding.path}:{name}:{finding.line or 0}" for name in _names(finding)]
    return not _entries(ignore_file).isdisjoint([*places, *(f"{_commit_id(match)}:{place}" for place in places)])


@cache
def _entries(ignore_file: File) -> frozenset[str]:
    return frozenset(line.strip().replace("\\", "/") for line in decode(ignore_file.data).splitlines())
