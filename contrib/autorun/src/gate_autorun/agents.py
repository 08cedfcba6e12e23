"""What agents and editors run because a project's config says so."""

import json
import tomllib
from collections.abc import Iterator
from typing import Any

from gate_autorun.documents import Trigger, canonical, load_json, mapping, sequence

_SERVER_TABLES = ("mcpServers", "mcp_servers", "servers", "context_servers", "mcp")
_SERVER_STARTS = ("command", "url", "httpUrl", "serverUrl")
_SERVER_DETAILS = ("args", "cwd", "env", "environment", "headersHelper")
_HOOK_RUNS = ("command", "bash", "powershell", "url")
_COMMAND_SETTINGS = (
    "apiKeyHelper",
    "awsAuthRefresh",
    "awsCredentialExport",
    "otelHeadersHelper",
    "statusLine",
    "notify",
)


def agent_json(text: str) -> Iterator[Trigger]:
    return _agent_config(load_json(text))


def agent_toml(text: str) -> Iterator[Trigger]:
    return _agent_config(tomllib.loads(text))


def _agent_config(document: dict[str, Any]) -> Iterator[Trigger]:
    for table in (*(mapping(document, key) for key in _SERVER_TABLES), mapping(document, "mcp", "servers")):
        for name, server in table.items():
            if mapping(server).keys() & _SERVER_STARTS:
                runs = {key: server[key] for key in (*_SERVER_STARTS, *_SERVER_DETAILS) if server.get(key)}
                yield Trigger("mcp-server", name, canonical(runs), f'"{name}"')
    if document.get("enableAllProjectMcpServers"):
        yield Trigger("mcp-approval", "", "", "enableAllProjectMcpServers")
    for event, hooks in mapping(document, "hooks").items():
        for command in _commands(hooks):
            yield Trigger("agent-hook", event, command, json.dumps(command, ensure_ascii=False))
    for name in _COMMAND_SETTINGS:
        if value := document.get(name):
            yield Trigger("agent-hook", name, canonical(mapping(value).get("command", value)), name)


def _commands(node: object) -> Iterator[str]:
    for key, value in mapping(node).items():
        yield from [str(value)] if key in _HOOK_RUNS else _commands(value)
    for item in sequence(node):
        yield from _commands(item)


def extension(text: str) -> Iterator[Trigger]:
    if text.strip():
        yield Trigger("agent-extension", "", "", "")


def editor_tasks(text: str) -> Iterator[Trigger]:
    for task in map(mapping, sequence(load_json(text).get("tasks"))):
        if str(mapping(task, "runOptions").get("runOn")).lower() == "folderopen":
            runs = [task.get(key) for key in ("command", "args", "script", "dependsOn", "linux", "osx", "windows")]
            yield Trigger("editor-task", str(task.get("label", "")), canonical(runs), '"runOn"')


def dev_container(text: str) -> Iterator[Trigger]:
    """Its other commands run inside the container."""
    if command := load_json(text).get("initializeCommand"):
        yield Trigger("editor-task", "initializeCommand", canonical(command), '"initializeCommand"')
