"""`gate completion`. The script is static, so pressing Tab never starts Python."""

import argparse
import io
from contextlib import redirect_stdout, suppress
from typing import Any
from unittest.mock import patch

import shtab

from gate.core.agents import AGENTS
from gate.core.cli import COMMANDS, dispatch
from gate.core.cli.arguments import Parser
from gate.core.cli.hook import HOOKS
from gate.core.cli.overview import plugin_commands
from gate.core.config.layers import Config
from gate.core.session import Session
from gate.hookspecs import GateError

_EXAMPLES = """
  gate completion bash > ~/.local/share/bash-completion/completions/gate
  gate completion zsh > ~/.zfunc/_gate       with ~/.zfunc in your fpath
  gate completion fish > ~/.config/fish/completions/gate.fish

Run it again after you install a plugin, to complete its name and its commands."""


def run(session: Session, args: list[str]) -> int:
    parser = Parser("completion", _EXAMPLES)
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))
    shell = parser.parse_args(args).shell
    session.config = Config()  # The script is the same in every repository, and whatever is wrong with a config.
    print(shtab.complete(_whole_parser(session), shell))
    return 0


def _whole_parser(session: Session) -> argparse.ArgumentParser:
    whole = argparse.ArgumentParser("gate")
    whole.add_argument("--version", action="store_true", help="show the version")
    commands = whole.add_subparsers(dest="command")
    plugins = [plugin.name for plugin in session.plugins]
    offered = {name: summary for name, (_, summary) in plugin_commands(session).items()}
    for name, summary in (offered | COMMANDS).items():
        parser = commands.add_parser(name, help=summary, parents=_parsers_of(session, name), add_help=False)
        if name == "hook":
            parser.add_argument("name", choices=[*HOOKS, *AGENTS])
        for action in parser._actions:
            _add_candidates(action, plugins, is_plugin=(name, action.metavar) == ("plugins", "NAME"))
    return whole


def _parsers_of(session: Session, command: str) -> list[argparse.ArgumentParser]:
    """A command builds its parser only when it runs, so ask for its help and see which parser answers."""
    parsers: list[argparse.ArgumentParser] = []
    with (
        patch.object(argparse.ArgumentParser, "print_help", lambda parser, file=None: parsers.append(parser)),
        redirect_stdout(io.StringIO()),
        suppress(SystemExit, GateError),
    ):
        dispatch(session, [command, "--help"])
    return parsers[:1]


def _add_candidates(action: Any, plugins: list[str], *, is_plugin: bool) -> None:
    placeholder = str(action.metavar)
    if is_plugin or placeholder.startswith("PLUGIN"):
        action.choices = plugins
    elif placeholder.startswith(("FILE", "PATH")):
        action.complete = shtab.FILE
    elif placeholder.startswith(("DIR", "ROOT")):
        action.complete = shtab.DIRECTORY
