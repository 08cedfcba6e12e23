"""The config and the ignore file, as far as they are trusted, and adapted to the folder that gitleaks is shown."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any
lazy import tomllib

from gate.hookspecs import File, Finding, GateError, Host, Settings, decode
from gate.plugins.gitleaks import CONFIG_FILE, IGNORE_FILE

NAME_SUFFIX = "~"
"""Ends a file's name, so that gitleaks' built-in list of file types to skip misses it."""
_MOST_CONFIGS = 3
"""gitleaks follows `extend.path` twice."""
_ANCHORS = {"^": r"^\d+/", r"\A": r"\A\d+/", "$": f"{NAME_SUFFIX}?$", r"\z": rf"{NAME_SUFFIX}?\z"}
_REGEX_PARTS = r"(?s)\\Q.*?(?:\\E|\Z)|\\[pP]\{[^}]*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|[$^]"
Table = dict[str, Any]


class Policy:
    def __init__(self, settings: Settings, host: Host) -> None:
        self._host = host
        self._configs = list(self._chain(settings["config"][-1] if settings["config"] else self._trusted(CONFIG_FILE)))
        """The config, then each that it extends."""
        self.reads_paths = False
        self._allowed_commits: set[tuple[str, str | None]] = set()
        try:
            for config in self._configs:
                self._adapt(config)
        except TypeError, AttributeError, LookupError:
            raise GateError("a rule or an allowlist in the gitleaks config has a value of the wrong type.") from None
        ignore = self._trusted(IGNORE_FILE)
        self._ignored = {line.strip().replace("\\", "/") for line in decode(ignore.data if ignore else b"").split("\n")}

    def ignores(self, commit: str | None, finding: Finding) -> bool:
        """Apply what goes by commits and real line numbers, neither of which gitleaks is shown."""
        place = f"{finding.path}:{finding.rule}:{finding.line or 0}"
        return bool(
            self._ignored & {place, f"{commit}:{place}"}
            or self._allowed_commits & {(commit, None), (commit, finding.rule)}
        )

    def write_config(self, folder: str) -> str | None:
        """Write the configs into a folder, and return the path of the first."""
        base = None
        for number, config in enumerate(reversed(self._configs)):
            if base:
                config["extend"]["path"] = base
            with open(base := os.path.join(folder, f"{number}.toml"), "w", encoding="utf-8") as file:
                file.writelines(f"{_toml(key)} = {_toml(value)}\n" for key, value in config.items())
        return base

    def _trusted(self, name: str) -> File | None:
        if (file := self._host.policy_file(name)) and not file.trusted:
            self._host.say(f"gitleaks runs without {name}, which is not trusted. Read it, then run: gate trust")
            return None
        return file

    def _chain(self, file: File | None, depth: int = 1) -> Iterator[Table]:
        if file:
            config = _parse(file)
            extend = config.get("extend")
            path = extend.pop("path", None) if isinstance(extend, dict) else None
            yield config
            if path and depth < _MOST_CONFIGS:
                yield from self._chain(self._base(str(path), file), depth + 1)

    def _base(self, path: str, child: File) -> File:
        """Return what `extend.path` names: beside a person's own file, or from the top of the repository."""
        if os.path.isabs(child.name):
            with open(name := os.path.join(os.path.dirname(child.name), path), "rb") as stream:
                return File(name, stream.read(), trusted=True)
        if not (base := self._host.policy_file(os.path.normpath(path))):
            raise GateError(f"{child.name} extends {path}, which is not in the repository.")
        if not base.trusted:
            raise GateError(f"{child.name} extends {path}, which is not trusted. Read it, then run: gate trust")
        return base

    def _adapt(self, config: Table) -> None:
        for allowlist in _allowlists(config):
            self._adapt_allowlist(allowlist, allowlist.get("targetrules") or [None])
        for rule in config.get("rules", ()):
            if rule.get("path"):
                rule["path"] = self._moved(rule["path"])
            for allowlist in _allowlists(rule):
                self._adapt_allowlist(allowlist, [rule["id"]])

    def _adapt_allowlist(self, allowlist: Table, rules: list[str | None]) -> None:
        if "paths" in allowlist:
            allowlist["paths"] = list(map(self._moved, allowlist["paths"]))
        if allowlist.get("condition", "").upper() not in ("AND", "&&"):
            self._allowed_commits |= {(each.lower(), rule) for each in allowlist.get("commits", ()) for rule in rules}

    def _moved(self, regex: str) -> str:
        """Make an expression for `PATH` match `NUMBER/PATH~`."""
        self.reads_paths = True
        return re.sub(_REGEX_PARTS, lambda part: _ANCHORS.get(part[0], part[0]), regex)


def _allowlists(table: Table) -> list[Table]:
    return [*table.get("allowlists", ()), *([table["allowlist"]] if "allowlist" in table else ())]


def _parse(file: File) -> Table:
    try:
        return dict(_lower_keys(tomllib.loads(decode(file.data))))
    except tomllib.TOMLDecodeError as error:
        raise GateError(f"{file.name} is not valid TOML: {error}.") from None


def _lower_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lower_keys(item) for key, item in value.items()}
    return list(map(_lower_keys, value)) if isinstance(value, list) else value


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
