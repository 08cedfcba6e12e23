"""Every built-in plugin keeps the contract that the kit holds others to."""

import tomllib
from contextlib import closing

import pytest

from gate.testing import PluginTester
from support import fakes
from support.model_servers import GIVEAWAY, Ollama
from support.tools import PROJECT, need

BUILT_IN = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["entry-points"]["gate"]
TERM = "quellmoor_ledger"
TOKEN = {"settings.py": f'token = "{fakes.github_token()}"\n'}
LEAKS = {
    "blocked-terms": {"notes.md": f"See {TERM}.\n"},
    "detect-secrets": TOKEN,
    "filenames": {".env": "DEBUG=1\n"},
    "gitleaks": TOKEN,
    "identifiers": {"notes.md": "Write to dana.reyes" + "@harrowgate-freight.com today.\n"},
    "llm-review": {"notes.md": f"We built this for {GIVEAWAY}.\n"},
    "provenance": {"notes.md": "A customer told us on a call that the export fails.\n"},
    "secrets": TOKEN,
    "tainted-terms": {"notes.md": f"See {TERM}.\n"},
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_contract(repo, name):
    plugin = PluginTester(repo, name)
    with closing(Ollama()) as server:
        match name:
            case "blocked-terms":
                plugin.gate("terms", "add", TERM, check=True)
            case "tainted-terms":
                plugin.gate("taint", "add", TERM, check=True)
            case "gitleaks":
                plugin.configure({"program": need("gitleaks")})
            case "llm-review":
                plugin.configure({"url": server.url})
        plugin.assert_contract(LEAKS.get(name))
