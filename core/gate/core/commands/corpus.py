"""Reading a corpus of labelled commands."""

import json
from typing import Any, NamedTuple

from gate.core.commands.policy import STOPS, TIERS
from gate.core.text import encodable
from gate.hookspecs import GateError, decode

_LABELS = (*TIERS, "block")


class Case(NamedTuple):
    number: int
    command: str
    expect: str
    branch: str
    rule: str | None
    worker: bool
    strict: bool
    """Whether `allow` means exactly that, and `rule` is one of gate's. Other guards' corpora mean "not stopped"."""

    def passes(self, verdict: str, rule: str) -> bool:
        if self.strict and self.rule not in (None, rule):
            return False
        if self.expect == "block" or (self.expect == "allow" and not self.strict):
            return self.agrees_on_stopping(verdict)
        return verdict == self.expect

    def agrees_on_stopping(self, verdict: str) -> bool:
        return verdict in TIERS and (verdict in STOPS) == (self.expect in (*STOPS, "block"))


def read_corpus(path: str) -> list[Case]:
    with open(path, "rb") as file:
        try:
            document = json.loads(decode(file.read()))
        except json.JSONDecodeError as error:
            raise GateError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}.") from None
        except ValueError, RecursionError:
            raise GateError(f"{path}: it is too deeply nested, or holds too long a number.") from None
    if not isinstance(document, dict) or not isinstance(cases := document.get("cases"), list) or not cases:
        raise GateError(f'{path}: expected an object with a list of "cases", and at least one in it.')
    return [_case(document, number, entry, f"{path}, case {number}") for number, entry in enumerate(cases, 1)]


def _case(document: dict[str, Any], number: int, entry: object, place: str) -> Case:
    if not isinstance(entry, dict) or not isinstance(entry.get("command"), str):
        raise GateError(f'{place}: expected an object with a "command" that is text.')
    if (expect := str(entry.get("expect")).lower()) not in _LABELS:
        raise GateError(f'{place}: "expect" must be one of {", ".join(_LABELS)}.')
    branch = entry.get("branch") or document.get("default_branch") or "feature/x"
    if not (isinstance(branch, str) and branch.isprintable()):
        raise GateError(f"{place}: the branch must be printable text.")
    worker, strict = _switch(entry, "worker", place), _switch(document, "strict", place)
    return Case(number, encodable(entry["command"]), expect, branch, entry.get("rule"), worker, strict)


def _switch(fields: dict[str, Any], name: str, place: str) -> bool:
    if not isinstance(value := fields.get(name), bool | None):
        raise GateError(f'{place}: "{name}" must be true or false, without quotes.')
    return bool(value)
