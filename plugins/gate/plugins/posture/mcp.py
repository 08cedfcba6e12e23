"""MCP servers: whose code they are, and what they hold."""

import os
import re
from collections.abc import Iterator
from typing import Any

from gate.plugins.posture.credentials import CREDENTIAL_NAME, LOGIN_IN_URL
from gate.plugins.posture.evidence import Evidence

_TABLES = ("mcpServers", "mcp_servers", "servers", "mcp")
_ADDRESSES = ("url", "httpUrl", "serverUrl")
_VALUES = ("env", "environment", "headers", "http_headers", "env_http_headers")
_INTERPRETERS = r"node|python[\d.]*|deno|bun|ruby|sh|bash"
_READ_ONLY = r"(?i)--read-?only(?:=true)?|.*read[_-]?only=(?:1|true)|https?://.*/readonly/?"


def examine(config: dict[str, Any], path: str, top: str) -> Iterator[Evidence]:
    for name, server in _servers(config):
        command = server.get("command") or []
        argv = [*map(str, [command] if isinstance(command, str) else command), *map(str, server.get("args") or ())]
        about = f'MCP server "{name}" in {path}'
        if _is_own(argv, top):
            yield Evidence("input", "mixed", "own-mcp-server", f"{about} runs code of this repository's")
            continue
        yield Evidence("input", "mixed", "mcp-server", f"{about} brings in a third party's text", "mixed")
        words = [*argv, *(server[key] for key in _ADDRESSES if key in server), *_settings(server)]
        if not any(map(_is_credential, words)):
            continue
        if any(re.fullmatch(_READ_ONLY, word) for word in words):
            yield Evidence("credentials", "scoped", "mcp-read-token", f"{about} holds a token, to read only", "scoped")
        else:
            yield Evidence("credentials", "ambient", "mcp-token", f"{about} holds a token that may write", "ambient")


def _servers(config: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for table in _TABLES:
        for name, server in (config.get(table) or {}).items():
            if isinstance(server, dict) and server.get("enabled", True) and not server.get("disabled"):
                yield name, server


def _settings(server: dict[str, Any]) -> Iterator[str]:
    """Yield what the server is given, each as `NAME` or `NAME=value`."""
    yield from (f"{name}={value}" for key in _VALUES for name, value in (server.get(key) or {}).items() if value)
    yield from map(str, server.get("env_vars") or ())
    yield from (key for key in server if key.startswith("bearer_token"))


def _is_own(argv: list[str], top: str) -> bool:
    program = argv[1:] if argv and re.fullmatch(_INTERPRETERS, os.path.basename(argv[0])) else argv
    path = os.path.normpath(os.path.join(top, *program[:1]))
    return path.startswith(f"{top}/") and "/node_modules/" not in path and os.path.isfile(path)


def _is_credential(word: str) -> bool:
    names = re.findall(r"(?:^(?=-|[A-Z_]+$|bearer_)|(?<![\w-])(?=[\w-]++[=:]))([\w-]+)", word)
    return any(re.search(CREDENTIAL_NAME, name) for name in names) or bool(re.search(LOGIN_IN_URL, word))
