"""`gate --help`, `gate --version`, and the subcommands that plugins bring."""

import sys
lazy from importlib.metadata import version

from gate.core.cli import COMMANDS, COULD_NOT_TELL
from gate.core.config.layers import Config
from gate.core.console import suggest
from gate.core.session import Session
from gate.hookspecs import GateError

_USAGE = """usage: gate COMMAND [ARGS...]

Stops secrets, confidential terms and destructive git commands before they leave your machine.

commands:
{commands}

Start with `gate install`. `gate COMMAND --help` has options and examples."""


def plugin_commands(session: Session) -> dict[str, tuple[str, str]]:
    """Return the plugin and the summary of each subcommand that a plugin brings."""
    return {
        command: (plugin.name, summary)
        for plugin in session.load_plugins(Config())  # Help must not depend on a config that may be broken.
        for command, summary in plugin.about.subcommands
    }


def run(session: Session, name: str, args: list[str]) -> int:
    if name == "--version":
        print(f"gate {version('git-leak-gate')}")
        return 0
    offered = plugin_commands(session)
    if name in offered:
        plugin = session.plugins.named(offered[name][0])
        return max(plugin.call("run_subcommand", int, name=name, args=args), default=0)
    summaries = COMMANDS | {command: summary for command, (_, summary) in offered.items()}
    if name not in ("", "-h", "--help", "help"):
        raise GateError(f'there is no command "{name}". {suggest(name, summaries)}')
    commands = "\n".join(f"  {command:<12}{summary}" for command, summary in summaries.items())
    print(_USAGE.format(commands=commands), file=sys.stdout if name else sys.stderr)
    return 0 if name else COULD_NOT_TELL
