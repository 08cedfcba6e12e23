"""Rule files in gitleaks' format: finding them, following `extend`, and declaring their rules."""

import os
from binascii import crc32
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from gate.hookspecs import File, GateError, Host, Pattern, Where
from gate.plugins.secrets.catalogue import stamp
lazy from gate.plugins.secrets.rule_files.reading import read

PREFIX = "rule-file/"
type Table = dict[str, Any]
"""A file, a rule or an allowlist, as `reading` has checked it. Plain data, so that it can be cached."""

_BY_PATH = "rule-file-paths"
_DEEPEST_EXTENSION = 2
_PLACES: tuple[Where, ...] = ("content", "message", "tag")
_OVERRIDDEN = ("description", "regex", "path", "entropy", "secretgroup")
_APPENDED = ("keywords", "allowlists")


class RuleSet(NamedTuple):
    """A rule file, merged with those that it extends."""

    names: tuple[str, ...]
    trusted: bool
    rules: dict[str, Table]
    """By id. One with neither `regex` nor `path` only adds allowlists to a built-in rule."""
    allowlists: list[Table]
    disabled: list[str]

    def pattern_id(self, rule: str) -> str:
        return f"{PREFIX}{self.names[0]}: {rule}"

    def patterns(self) -> Iterator[Pattern]:
        for name, rule in self.rules.items():
            if rule["regex"]:
                yield Pattern(self.pattern_id(name), rule["regex"], _PLACES, rule["path"])
            elif rule["path"]:
                yield Pattern(self.pattern_id(name), rule["path"], ("path",))
                # All that a commit adds to such a file is one match. Its own group spares other files the pass.
                yield Pattern(self.pattern_id(name), r"(?s)\S.*", ("content",), rule["path"], r"\S\s*$", _BY_PATH)


@cache
def load(file: File, host: Host, depth: int = 0) -> RuleSet:
    own = _read(file, host)
    base = RuleSet((), True, {}, [], [])
    if own["extends"]:
        if depth == _DEEPEST_EXTENSION:
            raise GateError(f"{file.name}: extend.path: files may extend one another only {depth} levels deep.")
        base = load(_extended(file, own["extends"], host), host, depth + 1)
    rules = {name: rule for name, rule in base.rules.items() if name not in own["disabled"]}
    for rule in own["rules"]:
        rules[rule["id"]] = _merged(rules[rule["id"]], rule) if rule["id"] in rules else rule
    for rule in rules.values():
        if missing := [needed["id"] for needed in rule["required"] if not rules.get(needed["id"], {}).get("regex")]:
            raise GateError(f"{file.name}: rule {rule['id']} requires {missing[0]}, which is no rule with a regex.")
    allowlists = [*own["allowlists"], *(entry for entry in base.allowlists if not entry["targetrules"])]
    trusted = file.trusted and base.trusted
    return RuleSet((file.name, *base.names), trusted, rules, allowlists, own["disabled"] + base.disabled)


def _read(file: File, host: Host) -> Table:
    def build() -> Table:
        return read(file)

    key = file.data, stamp("rule_files/reading.py"), stamp("rule_files/re2.py")
    return host.cached(f"rules-{crc32(file.data):08x}", key, build)


def _extended(file: File, path: str, host: Host) -> File:
    """Return the file that `extend.path` names: beside a person's own file, or from the top of the repository."""
    try:
        if os.path.isabs(file.name):
            with open(name := os.path.join(os.path.dirname(file.name), path), "rb") as stream:
                return File(name, stream.read(), file.trusted)
    except OSError as error:
        raise GateError(f"{file.name}: extend.path: cannot read {path}: {error.strerror}.") from None
    if base := host.policy_file(os.path.normpath(path)):
        return base
    raise GateError(f"{file.name}: extend.path: there is no file {path}, starting from the top of the repository.")


def _merged(base: Table, rule: Table) -> Table:
    overridden = {key: rule[key] for key in _OVERRIDDEN if rule[key]}
    return base | overridden | {key: base[key] + rule[key] for key in _APPENDED}
