"""Comparing the triggers that a file has with those that it had."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache

from gate.hookspecs import Change, Commit, Finding
from gate_autorun import agents, packages
from gate_autorun.documents import Trigger

type Reader = Callable[[str], Iterator[Trigger]]

_READERS: dict[str, Reader] = {
    r"package\.json": packages.package_json,
    r"(package-lock|npm-shrinkwrap)\.json": packages.npm_lock,
    r"pnpm-lock\.yaml": packages.pnpm_lock,
    r"composer\.json": packages.composer_json,
    r"composer\.lock": packages.composer_lock,
    r"setup\.py": packages.setup_py,
    r"[^/]+\.pth": packages.pth_file,
    r"\.?mcp([_-]config)?\.json|claude_desktop_config\.json|gemini-extension\.json|opencode\.jsonc?": agents.agent_json,
    r"\.(claude|gemini|zed|vscode)/settings(\.local)?\.json|\.claude-plugin/plugin\.json": agents.agent_json,
    r"(\.cursor|\.codex|\.windsurf|hooks)/hooks\.json|\.github/hooks/[^/]+\.json": agents.agent_json,
    r"\.codex/config\.toml": agents.agent_toml,
    r"(\.opencode/plugins?|\.pi/extensions)/.+\.[cm]?[jt]s": agents.extension,
    r"\.vscode/tasks\.json": agents.editor_tasks,
    r"\.?devcontainer\.json": agents.dev_container,
}
_MESSAGES = {
    "install-script": 'The script "{}" is new or changed, and runs on install.',
    "dependency-script": "The dependency {} now runs code on install.",
    "startup-code": "Once installed, this line runs whenever Python starts.",
    "mcp-server": 'The MCP server "{}" is new or changed. Agents start it, or send it data.',
    "mcp-approval": "This lets every MCP server of the project start without asking.",
    "agent-hook": 'An agent runs a new or changed command for "{}".',
    "agent-extension": "An agent loads this file when it starts.",
    "editor-task": 'The task "{}" is new or changed, and runs when the folder is opened.',
}
_UNREADABLE = "This file cannot be parsed, and its new lines may run code."
_TELLING_WORDS = re.compile(r'(?i)"((pre|post)?install|hasInstallScript|prepare|hooks|(initialize)?command|runOn)"|mcp')
_FIX = "Read what it runs. If you expected it, allow it."


def new_triggers(commit: Commit, known_packages: Collection[str]) -> Iterator[Finding]:
    for change in commit.changes:
        if (read := _reader(change.path)) and change.status != "deleted" and change.kind == "file":
            # A file that is moved in from a name under which it did nothing is all new.
            had_effect = change.status == "modified" or any(
                other.status == "deleted" and _reader(other.path) is read for other in commit.changes
            )
            yield from _compare(change, read, change.previous_text if had_effect else "", known_packages)


@cache
def _reader(path: str) -> Reader | None:
    return next((read for name, read in _READERS.items() if re.search(f"(?i)(^|/)({name})$", path)), None)


def _compare(change: Change, read: Reader, previous: str, known_packages: Collection[str]) -> Iterator[Finding]:
    text = change.text
    try:
        triggers = {trigger[:3]: trigger for trigger in read(text)}
    except ValueError, RecursionError:
        if line := next((line for line in change.added_lines() if _TELLING_WORDS.search(line.text)), None):
            yield Finding("unreadable", _UNREADABLE, change.path, line.number, fix="Repair its syntax.")
        return
    with suppress(ValueError, RecursionError):
        for old in read(previous) if triggers else ():
            triggers.pop(old[:3], None)
    # The first lock file format did not say which packages have scripts, so upgrading it reveals old ones.
    upgraded = bool(triggers) and '"lockfileVersion": 1' in previous
    for rule, name, runs, landmark in triggers.values():
        if rule == "dependency-script" and (name in known_packages or (upgraded and f'"{name}": {{' in previous)):
            continue
        # gate drops a finding on a line that has only moved.
        number = _line_of(landmark, name, text) if previous or not change.previous_text else None
        value = f"{change.path.rpartition('/')[2]}: {name}: {runs}"
        yield Finding(rule, _MESSAGES[rule].format(name), change.path, number, value=value, fix=_FIX)


def _line_of(landmark: str, name: str, text: str) -> int | None:
    position = next((text.index(mark) for mark in (landmark, name) if mark and mark in text), None)
    return None if position is None else text.count("\n", 0, position) + 1
