"""Files whose names say that they hold credentials."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from gate.hookspecs import About, Change, Commit, Finding, Setting, Settings, hookimpl
from gate.plugins.filenames.names import Rule, rule_for
lazy from gate.plugins.filenames.contents import is_harmless

_FIX = "Untrack it with git rm --cached, and add it to .gitignore. If it has been shared, rotate what it holds."
_CUSTOM = Rule("custom", "This path is on your list of files that must not be committed.")


@hookimpl
def describe_plugin() -> About:
    patterns = Setting("patterns", "list", "More globs to stop. One without a / matches a file's name.", tightens=True)
    return About("Key files, .env files and other stores of credentials", settings=(patterns,))


@hookimpl
def scan_commit(commit: Commit, settings: Settings) -> Iterator[Finding]:
    for change in commit.changes:
        rule = _rule(change.path, settings["patterns"])
        if rule and change.status != "deleted" and change.kind == "file" and _leaks(change, rule, commit):
            yield Finding(rule.id, rule.message, change.path, where="path", guessable=False, fix=_FIX)


def _rule(path: str, patterns: list[str]) -> Rule | None:
    for pattern in patterns:
        if fnmatchcase((path if "/" in pattern else path.rpartition("/")[2]).lower(), pattern.lower().lstrip("/")):
            return _CUSTOM
    return rule_for(path)


def _leaks(change: Change, rule: Rule, commit: Commit) -> bool:
    if not any(line.text.strip() for line in change.added_lines()) and _was_there(change, rule, commit):
        return False
    return rule is _CUSTOM or not (is_harmless(change.text, rule.unless) or _stands_for_another(change, commit))


def _stands_for_another(change: Change, commit: Commit) -> bool:
    """Whether this is a Git LFS pointer whose content is here, under the same path, to be judged in its place."""
    return change.text.startswith("version https://git-lfs") and any(
        other.path == change.path and other.data != change.data for other in commit.changes
    )


def _was_there(change: Change, rule: Rule, commit: Commit) -> bool:
    """Whether the parent had this file, here or under a name of the same kind."""
    return change.status == "modified" or any(
        other.status == "deleted" and rule_for(other.path) == rule for other in commit.changes
    )
