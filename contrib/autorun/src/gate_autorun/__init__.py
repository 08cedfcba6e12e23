"""Changes that run code without anybody starting it: on install, in an agent, or on opening the folder."""

from collections.abc import Iterator

from gate.hookspecs import About, Commit, Finding, Setting, Settings, hookimpl
lazy from gate_autorun.changes import new_triggers


@hookimpl
def describe_plugin() -> About:
    known = Setting("known_packages", "list", "More dependencies whose install scripts are expected.", ("fsevents",))
    return About("New install scripts, MCP servers, agent hooks and editor tasks", settings=(known,))


@hookimpl
def scan_commit(commit: Commit, settings: Settings) -> Iterator[Finding]:
    return new_triggers(commit, settings["known_packages"])
