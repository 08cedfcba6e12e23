"""`gate plugins`."""

import sys
from typing import get_args
lazy from importlib.util import find_spec
lazy from shlex import quote

from gate.core.cli.arguments import Parser
from gate.core.config.layers import Config
from gate.core.scaffold import Hook, write_package
from gate.core.session import Session
lazy from gate.core.config.edit import switch_plugin
lazy from gate.core.plugins.listing import print_plugins

_EXAMPLES = """
  gate plugins                     each plugin: on or off and why, its hooks, its source and its cost
  gate plugins show secrets        and its settings
  gate plugins disable filenames
  gate plugins new no-tickets      start one of your own, in ./gate-no-tickets
  gate plugins new databases --hook classify_command"""
_NAMES_TAKEN = {"list": (0, 0), "new": (1, 1)}


def run(session: Session, args: list[str]) -> int:
    parser = Parser("plugins", _EXAMPLES)
    parser.add_argument("action", nargs="?", choices=("list", "show", "enable", "disable", "new"), default="list")
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument(
        "--hook", choices=get_args(Hook.__value__), help="with new: the hook to start from (default scan_commit)"
    )
    parser.add_format()
    options = parser.parse_intermixed_args(args)
    fewest, most = _NAMES_TAKEN.get(options.action, (1, len(options.names)))
    if not fewest <= len(options.names) <= most:
        parser.error("name the plugins to show, enable or disable, one for new, and none to list them")
    if options.hook and options.action != "new":
        parser.error("--hook goes with new")
    if options.action == "new":
        _new(session, options.names[0], options.hook or "scan_commit")
    elif options.action in ("enable", "disable"):
        _switch(session, options.names, options.action == "enable")
    else:
        plugins = list(map(session.plugins.named, options.names) if options.names else session.plugins)
        session.say_what_was_ignored()
        print_plugins(session, plugins, options.format, in_full=bool(options.names))
    return 0


def _switch(session: Session, names: list[str], on: bool) -> None:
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


def _new(session: Session, name: str, hook: Hook) -> None:
    directory = write_package(name, hook, [plugin.name for plugin in session.load_plugins(Config())])
    python = quote(sys.executable)
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    print(f"Wrote {directory}/. Install it beside gate, and run its tests:\n")
    print(f"  cd {directory}\n  {install} --editable '.[test]'\n  {python} -m pytest")
