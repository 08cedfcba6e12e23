"""Allow rules so broad that they approve any program, or any push, without a prompt."""

import re
from collections.abc import Iterator
from typing import Any

from gate.plugins.posture.evidence import Evidence

AXIS = "rules"
_POWERFUL = r"""git(?:\ (?:push|reset|clean|config|checkout|rebase|-C|-c))? | gh(?:\ api)? | (?:ba|z)?sh(?:\ -l?c)?
    | python[\d.]*(?:\ -[cm])? | node(?:\ -e)? | ruby | perl | npm(?:\ (?:run|exec))? | npx | pnpm | yarn | uv(?:\ run)?
    | uvx | pip3? | make | env | sudo | xargs | find | eval | curl | wget | ssh | rm | docker(?:\ (?:run|exec))?
    | kubectl | aws | gcloud | az | terraform"""
_PREFIX = rf"(?:{_POWERFUL})"
_WILDCARD = rf"(?:{_PREFIX}[:\ ]?)?\*"
# Claude's rules are exact unless they end in a wildcard. Gemini's and Cursor's are always prefixes.
_BROAD = rf"""(?x) (?:Bash|PowerShell) (?:\( {_WILDCARD} \))?
    | (?:run_shell_command|ShellTool|Shell) (?:\( (?:{_PREFIX}|{_WILDCARD}) \))?"""


def in_config(config: dict[str, Any], path: str) -> Iterator[Evidence]:
    rules = [
        *_at(config, "permissions", "allow"),
        *_at(config, "tools", "allowed"),
        *_at(config, "allowedTools"),
    ]
    yield from (_flag(rule, path) for rule in rules if re.fullmatch(_BROAD, str(rule)))
    shell = _at(config, "permission", "bash")  # OpenCode's
    for pattern, action in (shell if isinstance(shell, dict) else {"*": shell}).items():
        if action == "allow" and re.fullmatch(f"(?x){_WILDCARD}", pattern):
            yield _flag(f"bash: {pattern}", path)


def in_codex_rules(text: str, path: str) -> Iterator[Evidence]:
    for pattern, rest in re.findall(r"(?m)^prefix_rule\(\s*pattern\s*=\s*\[([^]]*)\]([^)]*)", text):
        prefix = " ".join(re.findall(r"""["']([^"']*)["']""", pattern))
        if re.fullmatch(f"(?x){_PREFIX}", prefix) and not re.search(r"decision\s*=\s*.(?:prompt|forbidden)", rest):
            yield _flag(f"the prefix {prefix}", path)


def _at(config: Any, *keys: str) -> Any:
    for key in keys:
        config = config.get(key) if isinstance(config, dict) else None
    return config or ()


def _flag(rule: str, path: str) -> Evidence:
    return Evidence(AXIS, "broad", "broad-allow-rule", f"{path} allows {rule}")
