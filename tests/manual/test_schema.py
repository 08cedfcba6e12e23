"""The config's JSON Schema agrees with gate."""

import json
import re

import jsonschema
import pytest
import yaml

from support.tools import PROJECT

PUBLISHED = PROJECT / "docs/config.schema.json"
CONFIGS = {
    "": True,
    "plugins:\nallow:\n": True,
    "plugins: {secrets: false, filenames: {enabled: true, patterns: ['*.sql']}}": True,
    "rules: {force-push: off, hard-reset: deny}": True,
    "plugins: {github: {accounts: [{token_env: TOKEN}]}}": True,
    "plugins: {absent: false}": True,
    "plugin: {}": False,
    "version: 2": False,
    "pre_commit: never": False,
    "protected_branches: main": False,
    "command_patterns: [{verdict: ask}]": False,
    "plugins: {filenames: {pattern: []}}": False,
    "plugins: {gitleaks: {timeout: soon}}": False,
    "plugins: {secrets: 'no'}": False,
}


def errors(text):
    validator = jsonschema.Draft7Validator(json.loads(PUBLISHED.read_text()))
    return [error.message for error in validator.iter_errors(yaml.safe_load(text))]


def test_the_published_schema_is_current(sandbox):
    printed = sandbox.gate("schema", check=True).stdout
    jsonschema.Draft7Validator.check_schema(json.loads(printed))
    assert printed == PUBLISHED.read_text(), "run: gate schema > docs/config.schema.json"


@pytest.mark.parametrize("config", CONFIGS)
def test_it_accepts_what_gate_accepts(repo, config):
    repo.sandbox.configure(config)
    assert (not errors(config), not repo.scan("--staged")["errors"]) == (CONFIGS[config], CONFIGS[config])


def test_it_covers_a_third_party_plugin(sandbox):
    source = "from gate.hookspecs import *\n@hookimpl\ndef scan_commit(): pass\n"
    source += "@hookimpl\ndef describe_plugin(): return About(settings=(Setting('size', 'int', 'How big.', 3),))"
    sandbox.install_plugin("mine", source)
    settings = sandbox.gate("schema").report()["properties"]["plugins"]["properties"]["mine"]["properties"]
    assert settings["size"] == {"description": "How big.", "type": "integer", "default": 3}


def test_the_configs_in_the_manual_are_valid():
    blocks = [
        block for page in PROJECT.glob("docs/*.md") for block in re.findall(r"(?s)```yaml\n(.*?)```", page.read_text())
    ]
    configs = [block for block in blocks if re.search(r"(?m)^(plugins|allow|rules|command_patterns):", block)]
    assert configs and [error for config in configs for error in errors(config)] == []
