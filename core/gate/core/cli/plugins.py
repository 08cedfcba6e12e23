"""`gate plugins`."""

import json
import sys
from typing import Any

from gate.core.cli.arguments import Parser
from gate.core.config.layers import Config
from gate.core.console import paint, printable
from gate.core.plugins.plugin import Plugin
from gate.core.session import Session

_EXAMPLES = """
  gate plugins
  gate plugins disable filenames"""
_SUPPORTING_HOOKS = {"describe_plugin", "declare_patterns", "declare_rules", "run_subcommand", "check_health"}
_COLOURS = {"on": "green", "off": "dim", "broken": "red"}


def run(session: Session, args: list[str]) -> int:
    parser = Parser("plugins", _EXAMPLES)
    parser.add_argument("action", nargs="?", choices=("list", "enable", "disable"), default="list")
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options = parser.parse_args(args)
    if (options.action == "list") == bool(options.names):
        parser.error("name the plugins to enable or disable, and none to list them")
    if options.action == "list":
        _list(session, options.format)
    else:
        _switch(session, options.names, options.action == "enable")
    return 0


def _switch(session: Session, names: list[str], on: bool) -> None:
    from gate.core.config.edit import switch_plugin

    installed = session.load_plugins(Config())
    for name in names:
        if on or name not in session.config.switches:  # A plugin that is gone can still be turned off.
            installed.named(name)
    for name in names:
        switch_plugin(name, on)
        print(f"{name} is {'on' if on else 'off'} in your config.")
        effective, place = Config.load(session.policy).switches[name]
        if effective != on:
            session.say(f"in this repository it stays {'on' if effective else 'off'}: see {place.key} in {place.file}.")


def _list(session: Session, style: str) -> None:
    rows = [_row(session, plugin) for plugin in session.plugins]
    session.say_what_was_ignored()
    if style == "json":
        print(json.dumps({"plugins": rows}, indent=2))
        return
    width = max((len(row["name"]) for row in rows), default=0)
    for row in rows:
        state = paint(sys.stdout, f"{row['state']:<6}", _COLOURS[row["state"]])
        print(f"{row['name']:<{width}}  {state}  {printable(row['problem'] or row['summary'])}")
        facts = (", ".join(row["hooks"]), row["why"], f"{row['distribution']} {row['version']}")
        print(" " * (width + 10) + paint(sys.stdout, printable("; ".join(filter(None, facts))), "dim"))


def _row(session: Session, plugin: Plugin) -> dict[str, Any]:
    switch = session.config.switches.get(plugin.name)
    why = f"set in {switch[1].file}" if switch else "by default"
    return {
        "name": plugin.name,
        "state": "off" if not plugin.enabled else "broken" if plugin.problem else "on",
        "why": f"{why}, for public targets" if plugin.about.public_only else why,
        "summary": plugin.about.summary,
        "problem": plugin.problem and str(plugin.problem),
        "hooks": sorted(plugin.hooks.keys() - _SUPPORTING_HOOKS),
        "distribution": plugin.entry_point.distribution,
        "version": plugin.entry_point.version,
    }
