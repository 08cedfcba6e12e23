"""Confirming the matches of a rule file's rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import log2

from gate.hookspecs import Change, Finding, Match
from gate.plugins.secrets.reporting import is_new, secret_finding
from gate.plugins.secrets.rule_files import RuleSet, Table
from gate.plugins.secrets.rule_files.allowlists import allowed_by


def confirm(rule_set: RuleSet, matches: Sequence[Match]) -> Iterator[tuple[Match, Finding]]:
    rules = {rule_set.pattern_id(name): rule for name, rule in rule_set.rules.items()}
    hits: dict[tuple[str, str, str | None], list[tuple[Match, Finding]]] = {}
    for match in matches:
        rule = rules.get(match.pattern.id)
        if rule and (finding := _finding(rule, match)) and not allowed_by(rule_set, match, finding):
            hits.setdefault((rule["id"], match.where, match.path), []).append((match, finding))
    added_text = cache(_added_text)
    own_files = {name.rpartition(":")[2] for name in rule_set.names}  # A rule often matches its own definition.
    for (name, where, path), found in hits.items():
        rule = rule_set.rules[name]
        for match, finding in () if rule["skipreport"] or path in own_files else found:
            has_companions = all(
                any(_is_near(needed, match, other) for other, _ in hits.get((needed["id"], where, path), ()))
                for needed in rule["required"]
            )
            if has_companions and _has_keyword(rule, match, added_text):
                yield match, finding


def _finding(rule: Table, match: Match) -> Finding | None:
    message = rule["description"] or "It matches a rule of a rule file."
    if not rule["regex"]:
        if match.where == "content" and match.change and match.change.status == "added":
            return None  # Its path has matched.
        fix = "Untrack the file with git rm --cached."
        return Finding(rule["id"], message, match.path, where="path", fix=fix)
    groups = (text for key, text in match.groups.items() if isinstance(key, int) and text)
    secret = match.groups.get(rule["secretgroup"]) if rule["secretgroup"] else next(groups, match.text)
    secret = (secret or "").strip("\r\n")
    if (rule["entropy"] and _entropy(secret) <= rule["entropy"]) or not is_new(match, secret):
        return None
    # Nothing says that such a rule finds random values.
    return secret_finding(match, rule["id"], message, secret or match.text, chosen=True)


def _entropy(text: str) -> float:
    return -sum(count / len(text) * log2(count / len(text)) for count in Counter(text).values())


def _has_keyword(rule: Table, match: Match, added_text: Callable[..., str]) -> bool:
    def holds_one(text: str) -> bool:
        return any(keyword in text for keyword in rule["keywords"])

    return (
        not rule["keywords"]
        or holds_one((match.before + match.text + match.after).lower())
        or bool(match.change and holds_one(added_text(match.change)))
    )


def _added_text(change: Change) -> str:
    return "\n".join(line.text for line in change.added_lines()).lower()


def _is_near(needed: Table, match: Match, other: Match) -> bool:
    distances = {
        "withinlines": (match.line or 0) - (other.line or 0),
        "withincolumns": len(match.before.rpartition("\n")[2]) - len(other.before.rpartition("\n")[2]),
    }
    return all(abs(distance) <= needed[key] for key, distance in distances.items() if key in needed)
