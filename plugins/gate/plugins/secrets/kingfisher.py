"""Confirming matches with Kingfisher's own scanner, which knows each rule's filters.

A scanner is built for the one rule that matched: about 12 ms, where the whole catalogue takes 400. The rules go in
without their validators, so no secret can be sent anywhere.
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from tempfile import NamedTemporaryFile
from typing import Any

from kingfisher_sdk import Rules, ScanInput, Scanner

from gate.hookspecs import Finding, Host, Match
from gate.plugins.secrets import catalogue
from gate.plugins.secrets.reporting import is_new, secret_finding

_TIMEOUT_SECONDS = 10
_NEEDS_THE_NETWORK = ("validation", "revocation")

# The generic rules find the same, in more places, and pass placeholders. The shared matcher decodes base64 itself.
_SUPERSEDED = {
    "alibaba-secret-key",
    "alibaba-sts-access-key-secret",
    "curl-auth-header",
    "curl-auth-user",
    "generic-credential-uri",
    "hashicorp-tf-password",
    "jwt-base64",
    "mongodb-connection-string",
    "nuget-config-password",
    "private-key",
}
_MEANT_TO_BE_SEEN = ("-client-id", "-access-id", "-api-id", "-public-key", "-pub-key", "-pub-api-key")

# Kingfisher reports some secrets only beside the client id that it needs to try them online. Half a pair is still a
# leak, so only the rules that would match too much alone keep that condition.
_ONLY_IN_PAIRS = {
    "algolia-api-key",
    "exoscale-api-key",
    "ovh-application-secret",
    "polymarket-api-key",
}

_MESSAGES = {"kubernetes-secret-yaml": "A value in a Kubernetes Secret."}

# Most rules want a quote or a space after the secret. A token with a telling prefix is as much a leak before a full
# stop, a bracket, an ampersand or a file extension.
_STRICT_END = r"""(?:\\?['"\x60]|[\s;]|\\[nr]|$)"""
_ANY_END = r"(?:[^A-Za-z0-9_+=-]|$)"
_SPELT_EDGE = r"^\(\?:\(\?:\\A\|\(\?:\[[^]]*\]\)\)(?=[(?:]*\[[^]]*\]\)\{)"
_ASSIGNMENT = r"|=>|\?=|,)"


def expressions(host: Host) -> list[tuple[str, str, str]]:
    """Return the id, the expression and the path condition of each rule that reports."""
    rules = map(json.loads, _definitions(host).values())
    return [
        (rule["id"], rule["pattern"], rule["path"] or "")
        for rule in rules
        if rule["visible"] and _short_name(rule["id"]) not in _SUPERSEDED and not rule["id"].endswith(_MEANT_TO_BE_SEEN)
    ]


def prefilter(expression: str) -> str:
    """Drop a word edge that is spelt as a class and leads a run of characters. It would cost a pass of its own."""
    return re.sub(_SPELT_EDGE, "(?:", expression)


def confirm(match: Match, host: Host) -> Iterator[Finding]:
    rule = match.pattern.id
    name = _short_name(rule)
    text = match.before + match.text + match.after if name in _ONLY_IN_PAIRS else match.line_text
    source = ScanInput(path=_encode(match.path or match.where).decode(errors="replace"), data=_encode(text))
    for found in _scanner(rule, host).scan_input(source, timeout=_TIMEOUT_SECONDS):
        secret = found.secret
        if found.rule_id == rule and secret in match.text and is_new(match, secret):
            yield secret_finding(match, name, _MESSAGES.get(name) or shorten(found.rule_name), secret)


def shorten(description: str) -> str:
    """Return what a rule finds, without the catalogue's account of how it was found and what might follow."""
    what = re.sub(r"^(?:Detected|Discovered|Found|Identified|Uncovered) ", "", description)
    what = re.sub(r"^a pattern (?:that may indicate|that resembles|resembling) ", "", what)
    what = re.split(r", | - |\. |\.$| (?:which|that|paired|posing|risking|potentially|used) ", what)[0]
    what = re.sub(r"^an? (?:possible|potential) ", "", what)
    return f"{what[0].upper() if ' ' in what[:3] else what[0]}{what[1:]}."


def _encode(text: str) -> bytes:
    """Kingfisher would take text with zero bytes in it for UTF-16."""
    return text.replace("\0", " ").encode(errors="replace")


def _short_name(rule: str) -> str:
    return rule.removeprefix("betterleaks.").removeprefix("veles.secrets/")


@cache
def _definitions(host: Host) -> dict[str, str]:
    def build() -> dict[str, str]:
        rules = Rules(cache=False)
        return {entry["id"]: json.dumps(_adapt(rules.detail(entry["id"]))) for entry in rules.metadata()}

    slow = "loading the secret rules. This happens once and takes a few seconds."
    return host.cached("definitions", catalogue.version(), build, slow=slow)


def _adapt(rule: dict[str, Any]) -> dict[str, Any]:
    pattern = rule.pop("detection_regex")
    rule["pattern"] = pattern if _ASSIGNMENT in pattern else pattern.replace(_STRICT_END, _ANY_END)
    if _short_name(rule["id"]) not in _ONLY_IN_PAIRS:
        rule["depends_on_rule"] = []
    return {key: value for key, value in rule.items() if key not in _NEEDS_THE_NETWORK}


@cache
def _scanner(rule_id: str, host: Host) -> Scanner:
    def definition() -> str:
        definitions = _definitions(host)
        rule = json.loads(definitions[rule_id])
        companions = [json.loads(definitions[companion["rule_id"]]) for companion in rule["depends_on_rule"]]
        return json.dumps({"rules": [rule, *companions]})

    with NamedTemporaryFile("w", suffix=".yml") as file:
        file.write(host.cached(rule_id.replace("/", "."), catalogue.version(), definition))
        file.flush()
        try:
            rules = Rules([file.name], builtins=False, cache_dir=host.cache_dir)
        except OSError:
            rules = Rules([file.name], builtins=False, cache=False)
        return Scanner(rules, base64=False)
