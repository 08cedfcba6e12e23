"""What every plugin owes its users. Each check yields a sentence for each breach."""

from collections.abc import Iterator

from gate.testing.contract import commands, imports, scans
from gate.testing.reports import Files
from gate.testing.tester import PluginTester

_UNHEARD_OF = "https://git.invalid/nobody/nothing.git"


def breaches(plugin: PluginTester, leaks: Files, message: str) -> Iterator[str]:
    """Run the checks that apply to the plugin's hooks."""
    description = plugin.probe("description")
    if description["problem"]:
        yield description["problem"]
        return
    for command in description["clashes"]:
        yield f"`gate {command}` is taken. Give the subcommand another name."
    yield from imports.breaches(plugin)
    hooks = set(description["hooks"])
    if hooks & {"scan_commit", "review_diff"}:
        yield from scans.breaches(plugin, leaks, message)
    if "classify_command" in hooks:
        yield from commands.breaches(plugin)
    if "refresh_visibility" in hooks:
        yield from _never_guesses_private(plugin)


def _never_guesses_private(plugin: PluginTester) -> Iterator[str]:
    """A refresh may end in a `GateError`, as it does without an account. A crash fails the test by itself."""
    plugin.set_remotes(_UNHEARD_OF)
    refresh = plugin.gate("visibility", "refresh")
    if f"plugin {plugin.name} gave a" in refresh.stderr or ": it gave a " in refresh.stderr:
        yield refresh.stderr.strip()
    [remote] = plugin.gate("visibility", "show", "--format=json", "origin").report()["remotes"]
    if not remote["public"]:
        yield f"It calls {_UNHEARD_OF} private, which turns checks off there. Report only what you know."
