"""Checking one rule file, and turning it into plain data with every key present and in lower case."""

import tomllib
from typing import Any

import regex

from gate.hookspecs import File, GateError, decode
from gate.plugins.secrets.rule_files import Table, re2

_TYPE_NAMES = {str: "a string", int: "a whole number", float: "a number", bool: "true or false", dict: "a table"}
_CONDITIONS = {"": False, "or": False, "||": False, "and": True, "&&": True}
_TARGETS = ("", "secret", "match", "line")
# Without these, betterleaks' rules would match far more than their author meant.
_UNSUPPORTED = ("filter", "prefilter", "tokenEfficiency", "components")


class _Section:
    """A table whose keys ignore letter case, and whose errors say where they are."""

    def __init__(self, table: Table, place: str) -> None:
        self._table = {key.lower(): value for key, value in table.items()}
        self.place = place
        for key in _UNSUPPORTED:
            if self._table.get(key.lower()):
                raise self.error(
                    f"{key} belongs to betterleaks, and gate cannot honour it. Write it as an allowlist or an entropy, "
                    "or leave the file out (for .gitleaks.toml, set gitleaks_files: false)"
                )

    def error(self, problem: str) -> GateError:
        return GateError(f"{self.place}: {problem}.")

    def has(self, key: str) -> bool:
        return key.lower() in self._table

    def get(self, key: str, kind: type) -> Any:
        value = self._table.get(key.lower(), kind())
        if type(value) is not kind and (kind, type(value)) != (float, int):
            raise self.error(f"{key} must be {_TYPE_NAMES[kind]}")
        return value

    def items(self, key: str, kind: type = str) -> list[Any]:
        value = self._table.get(key.lower(), [])
        values = value if isinstance(value, list) else [value]
        if not all(type(item) is kind for item in values):
            raise self.error(f"each of {key} must be {_TYPE_NAMES[kind]}")
        return values

    def sections(self, key: str) -> list[_Section]:
        return [_Section(table, f"{self.place}: {key}[{n}]") for n, table in enumerate(self.items(key, dict), 1)]

    def expression(self, key: str, text: str) -> str:
        if "\N{REPLACEMENT CHARACTER}" in text:  # It would silently match nothing.
            raise self.error(f"{key}: this is not UTF-8 text. Save the file as UTF-8")
        try:
            return re2.translate(text)
        except ValueError as error:
            raise self.error(f"{key}: {error}") from None


def read(file: File) -> Table:
    try:
        top = _Section(tomllib.loads(decode(file.data)), file.name)
    except tomllib.TOMLDecodeError as error:
        raise GateError(f"{file.name}: not valid TOML: {error}.") from None
    except ValueError, RecursionError:
        raise GateError(f"{file.name}: it is too deeply nested, or holds too long a number.") from None
    extend = _Section(top.get("extend", dict), f"{file.name}: extend")
    extends, extends_default = extend.get("path", str), extend.get("useDefault", bool)
    if extends and extends_default:
        raise extend.error("give path or useDefault, not both")
    rules = [_rule(section, may_be_partial=extends or extends_default) for section in top.sections("rules")]
    allowlists = _allowlists(top)
    unknown = {name for entry in allowlists for name in entry["targetrules"]} - {rule["id"] for rule in rules}
    if unknown and not (extends or extends_default):
        raise top.error(f"targetRules: there is no rule {min(unknown)}")
    return {"rules": rules, "allowlists": allowlists, "extends": extends, "disabled": extend.items("disabledRules")}


def _rule(section: _Section, *, may_be_partial: bool) -> Table:
    if not (name := section.get("id", str).strip()):
        raise section.error("a rule needs an id")
    section.place += f" ({name})"
    expression, path = (section.expression(key, section.get(key, str)) for key in ("regex", "path"))
    if not (expression or path or may_be_partial):
        raise section.error("a rule needs a regex or a path")
    group = section.get("secretGroup", int)
    if group < 0 or (expression and group > regex.compile(expression).groups):
        raise section.error(f"secretGroup: the regex has no group {group}")
    return {
        "id": name,
        "description": section.get("description", str),
        "regex": expression,
        "path": path,
        "secretgroup": group,
        "entropy": section.get("entropy", float),
        "keywords": [keyword.lower() for keyword in section.items("keywords")],
        "skipreport": section.get("skipReport", bool),
        "required": [_required(needed) for needed in section.sections("required")],
        "allowlists": _allowlists(section),
    }


def _required(section: _Section) -> Table:
    limits = {key.lower(): section.get(key, int) for key in ("withinLines", "withinColumns") if section.has(key)}
    return {"id": section.get("id", str), **limits}


def _allowlists(section: _Section) -> list[Table]:
    if section.has("allowlist") and section.has("allowlists"):
        raise section.error("allowlist cannot stand beside allowlists. Move it into them")
    return [_allowlist(entry) for key in ("allowlist", "allowlists") for entry in section.sections(key)]


def _allowlist(section: _Section) -> Table:
    checks = {
        **{key: [text.strip().lower() for text in section.items(key)] for key in ("commits", "stopwords")},
        **{key: [section.expression(key, text) for text in section.items(key)] for key in ("paths", "regexes")},
    }
    if not any(checks.values()):
        raise section.error("an allowlist needs commits, paths, regexes or stopwords")
    if (condition := section.get("condition", str).lower()) not in _CONDITIONS:
        raise section.error("condition must be AND or OR")
    if (target := section.get("regexTarget", str)) not in _TARGETS:
        raise section.error("regexTarget must be secret, match or line")
    return checks | {"all": _CONDITIONS[condition], "target": target, "targetrules": section.items("targetRules")}
