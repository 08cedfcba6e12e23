"""Argument parsing that is common to the subcommands."""

import argparse

from gate.core.cli import COMMANDS
from gate.hookspecs.arguments import SubcommandParser

# argparse would look for a translation of each of its own phrases, which takes longer than all the parsing.
vars(argparse)["_"] = lambda phrase: phrase


class Parser(SubcommandParser):
    """The parser of one of `COMMANDS`."""

    def __init__(self, command: str, examples: str = "") -> None:
        super().__init__(command, COMMANDS[command], examples)
