"""The reports for programs: JSON and SARIF."""

from typing import Any
lazy from importlib.metadata import version
lazy from urllib.parse import quote

from gate.core.report.text import place_of
from gate.core.scan.results import Outcome, Result

_FIELDS = ("plugin", "rule", "where", "commit", "path", "line", "fingerprint", "message", "fix", "member", "ref")
_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def json_report(outcome: Outcome) -> dict[str, Any]:
    def rows(results: list[Result]) -> list[dict[str, Any]]:
        return [{field: getattr(result, field) for field in _FIELDS} for result in results]

    return {
        "findings": rows(outcome.findings),
        "hints": rows(outcome.hints),
        "errors": outcome.errors,
        "allowed": outcome.allowed,
        "scanned": {"commits": outcome.commits, "files": outcome.files, "bytes": outcome.bytes},
    }


def sarif_report(outcome: Outcome) -> dict[str, Any]:
    rules = {_rule_id(result): result for result in outcome.findings}
    driver = {
        "name": "gate",
        "version": version("git-leak-gate"),
        "rules": [
            {
                "id": rule_id,
                "shortDescription": {"text": result.message},
                "help": {"text": result.fix or result.message},
                "properties": {"tags": ["security"]},
            }
            for rule_id, result in rules.items()
        ],
    }
    invocation = {
        "executionSuccessful": not outcome.errors,
        "toolExecutionNotifications": [{"level": "error", "message": _message(error)} for error in outcome.errors],
    }
    run = {"tool": {"driver": driver}, "invocations": [invocation], "results": list(map(_result, outcome.findings))}
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule_id(result: Result) -> str:
    return f"{result.plugin}/{result.rule}"


def _result(result: Result) -> dict[str, Any]:
    # GitHub rejects a result that has no file, so what lies outside any is put at the repository's own directory.
    location: dict[str, Any] = {"artifactLocation": {"uri": quote(result.path or ".git")}}
    if result.where == "content" and result.line and not result.member:
        location["region"] = {"startLine": result.line}
    commit = f" in commit {result.commit[:10]}" if result.commit else ""
    return {
        "ruleId": _rule_id(result),
        "level": "error",
        "message": _message(f"{result.message} Found at {place_of(result)}{commit}."),
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"gate/v1": result.fingerprint},
        "properties": {"where": result.where, "commit": result.commit},
    }


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {
        "text": text.translate({ord("["): r"\[", ord("]"): r"\]", ord("\\"): r"\\", ord("{"): "{{", ord("}"): "}}"})
    }
