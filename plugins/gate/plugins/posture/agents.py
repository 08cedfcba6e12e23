"""What agents' own config lets in: instructions from the repository, MCP servers and broad allow rules."""

import json
import os
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from gate.plugins.posture import allow_rules, mcp
from gate.plugins.posture.evidence import UNKNOWN, Evidence
from gate.plugins.posture.machine import Machine

_IN_REPOSITORY = """AGENTS.md CLAUDE.md GEMINI.md .cursorrules .mcp.json opencode.json opencode.jsonc .claude .codex
    .gemini .cursor .pi .opencode .github/copilot-instructions.md .github/hooks""".split()
_CONFIGS = """.mcp.json .claude/settings.json .claude/settings.local.json ~/.claude.json ~/.claude/settings.json
    /etc/claude-code/managed-settings.json /etc/claude-code/managed-mcp.json
    $CLAUDE_CONFIG_DIR/.claude.json $CLAUDE_CONFIG_DIR/settings.json .codex/config.toml ~/.codex/config.toml
    $CODEX_HOME/config.toml .gemini/settings.json ~/.gemini/settings.json .cursor/mcp.json ~/.cursor/mcp.json
    .cursor/cli.json ~/.cursor/cli-config.json ~/.copilot/mcp-config.json .vscode/mcp.json opencode.json
    opencode.jsonc ~/.config/opencode/opencode.json ~/.config/opencode/opencode.jsonc""".split()
_RULE_DIRECTORIES = (".codex/rules", "~/.codex/rules", "$CODEX_HOME/rules")
# Several agents accept comments and trailing commas in JSON. Strings are matched so as to be kept.
_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_EXTRAS = (rf"(?s){_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", rf"{_STRING}|,(?=\s*+[\]}}])")


def examine(machine: Machine) -> Iterator[Evidence]:
    if found := list(filter(machine.has, _IN_REPOSITORY)):
        text = f"whoever can commit here can instruct the agent: {', '.join(found)}"
        yield Evidence("input", "mixed", "repository-config", text)
    for path in _CONFIGS:
        try:
            for config in _sections(machine, path):
                yield from mcp.examine(config, path, machine.top)
                yield from allow_rules.in_config(config, path)
        except ValueError, TypeError, AttributeError, RecursionError:
            text = f"{path} is not a valid config, so its servers and rules went unread"
            yield Evidence("input", UNKNOWN, "invalid-config", text, UNKNOWN)
    for directory in _RULE_DIRECTORIES:
        for path in machine.files_in(directory):
            yield from allow_rules.in_codex_rules(machine.read(path), path)


def _sections(machine: Machine, path: str) -> Iterator[dict[str, Any]]:
    """Yield a config, and the part of it that is for this project alone."""
    if not (text := machine.read(path)).strip():
        return
    if path.endswith(".toml"):
        yield tomllib.loads(text)
        return
    for extra in _EXTRAS:
        text = re.sub(extra, r"\1", text)
    yield (config := json.loads(text))
    yield from (part for top, part in config.get("projects", {}).items() if os.path.normpath(top) == machine.top)
