"""Argument parsing that is common to the subcommands."""

import argparse
from typing import NoReturn

from gate.core.cli import COMMANDS
from gate.hookspecs import GateError

# argparse would look for a translation of each of its own phrases, which takes longer than all the parsing.
vars(argparse)["_"] = lambda phrase: phrase


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # Asking the terminal would import shutil on every run.


class Parser(argparse.ArgumentParser):
    """A subcommand's parser. Its errors pass through redaction, since they repeat what was typed."""

    def __init__(self, command: str, examples: str = "") -> None:
        super().__init__(
            prog=f"gate {command}",
            description=f"{COMMANDS[command]}.",
            epilog=f"examples:{examples}" if examples else None,
            formatter_class=_Formatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise GateError(f"{message}. See: {self.prog} --help")
