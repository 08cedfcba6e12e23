"""Settings under which an agent does not run gate's hook, although it is registered."""

import os
import tomllib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gate.core.agents.messages import Json, as_object
from gate.core.agents.setup import codex_trust, entries, json_files
from gate.core.agents.setup.places import hook_files, user_directory
from gate.core.agents.setup.registrations import registrations
from gate.core.failures import describe
from gate.core.storage.files import read_if_present
from gate.hookspecs import GateError, decode, is_within

_CLAUDE_MANAGED = (
    "/etc/claude-code/managed-settings.json",
    "/Library/Application Support/ClaudeCode/managed-settings.json",
)


class Switch(NamedTuple):
    path: str
    problem: str
    fix: str


def switches(agent: str, project: str | None) -> Iterator[Switch]:
    """Yield what keeps an agent's hooks from running in a project. Options on its command line cannot be seen."""
    for path in dict.fromkeys(hook_files(agent, project).values()) if agent in entries.LAYOUTS else ():
        try:
            list(entries.commands(json_files.parse(read_if_present(path) or b""), agent))
        except (GateError, OSError) as error:
            yield Switch(path, f"The file cannot be read: {describe(error)}.", "Repair it.")
    if find := _FINDERS.get(agent):
        yield from find(project)


def _claude(project: str | None) -> Iterator[Switch]:
    yield from _disables_all([*hook_files("claude", project).values(), *_CLAUDE_MANAGED])
    for path in _CLAUDE_MANAGED:
        if _load(path).get("allowManagedHooksOnly"):
            yield Switch(path, "allowManagedHooksOnly is set.", "Ask for gate's entries to be added to that file.")


def _copilot(project: str | None) -> Iterator[Switch]:
    paths = [os.path.join(user_directory("copilot"), name) for name in ("config.json", "settings.json")]
    if project:
        paths += (os.path.join(project, ".github/copilot", name) for name in ("settings.json", "settings.local.json"))
    yield from _disables_all(paths)
    for path in hook_files("copilot", project).values():
        yield from _disables_all([path])


def _codex(project: str | None) -> Iterator[Switch]:
    own = os.path.join(user_directory("codex"), "config.toml")
    for path in (own, *([os.path.join(project, ".codex/config.toml")] if project else ())):
        if False in (_at(_load(path), "features", name) for name in ("hooks", "codex_hooks")):
            yield Switch(path, "The hooks feature is switched off.", "Remove that line from [features].")
    states = as_object(_at(_load(own), "hooks", "state"))
    for found in registrations("codex", project):
        pins = codex_trust.pins(found.path, _load(found.path), "PreToolUse")
        if not any(
            _at(states, key, "trusted_hash") == pin and _at(states, key, "enabled") is not False for key, pin in pins
        ):
            problem = "Codex skips a new or changed hook until it is trusted."
            yield Switch(found.path, problem, "In Codex, trust gate's under /hooks.")


def _gemini(project: str | None) -> Iterator[Switch]:
    files = hook_files("gemini", project)
    names = {"gate", *(found.command for found in registrations("gemini", project))}
    for path in files.values():
        config = as_object(_load(path).get("hooksConfig"))
        if config.get("enabled") is False:
            yield Switch(path, "hooksConfig.enabled is false.", "Remove that setting.")
        if isinstance(disabled := config.get("disabled"), list) and names.intersection(map(str, disabled)):
            yield Switch(path, "hooksConfig.disabled names gate's hook.", "Remove it from that list.")
    checks_trust = _at(_load(files["user"]), "security", "folderTrust", "enabled") is not False
    if project and checks_trust and os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") != "true":
        path = os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or f"{user_directory('gemini')}/trustedFolders.json"
        levels = {os.path.dirname(it) if level == "TRUST_PARENT" else it: level for it, level in _load(path).items()}
        if _nearest(levels, project) not in ("TRUST_FOLDER", "TRUST_PARENT"):
            yield Switch(path, "Gemini CLI runs no hooks in a folder that is not trusted.", "Trust it: /permissions")


def _pi(project: str | None) -> Iterator[Switch]:
    if project and [found.scope for found in registrations("pi", project)] == ["project"]:
        trusted = _nearest(_load(path := os.path.join(user_directory("pi"), "trust.json")), project)
        always = _load(os.path.join(user_directory("pi"), "settings.json")).get("defaultProjectTrust") == "always"
        if not (always if trusted is None else trusted):
            yield Switch(path, "pi skips the extensions of a project that is not trusted.", "In pi, run /trust.")


def _disables_all(paths: list[str]) -> Iterator[Switch]:
    """Take files of which a later one overrides an earlier."""
    settings = [(path, value) for path in paths if (value := _load(path).get("disableAllHooks")) is not None]
    if settings and settings[-1][1]:
        yield Switch(settings[-1][0], "disableAllHooks is set.", "Remove that setting.")


def _nearest(by_directory: Json, project: str) -> Any:
    holders = [it for it in by_directory if is_within(os.path.realpath(project), os.path.realpath(it))]
    return by_directory[max(holders, key=len)] if holders else None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _load(path: str) -> Json:
    """Return a file's settings, or none if it cannot be read."""
    try:
        data = read_if_present(path) or b""
        return tomllib.loads(decode(data)) if path.endswith(".toml") else json_files.parse(data)
    except GateError, OSError, ValueError:
        return {}


_FINDERS: dict[str, Callable[[str | None], Iterator[Switch]]] = {
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "copilot": _copilot,
    "pi": _pi,
}
