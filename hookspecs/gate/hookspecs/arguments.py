"""Argument parsing for `run_subcommand`. Import it from here, and only once the subcommand runs."""

import argparse
from typing import Any, NoReturn

from gate.hookspecs.errors import GateError


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # Asking the terminal would import shutil on every run.

    # Each parser would import the colour themes, a tenth of a small scan's time. This waits for their use.
    def _set_color(self, *args: object, **options: object) -> None:
        self._colouring = args, options

    def __getattr__(self, name: str) -> Any:
        if colouring := vars(self).pop("_colouring", None):
            vars(argparse.HelpFormatter)["_set_color"](self, *colouring[0], **colouring[1])
        return object.__getattribute__(self, name)


class SubcommandParser(argparse.ArgumentParser):
    """The parser of `gate COMMAND`. Its errors pass through redaction, since they repeat what was typed."""

    def __init__(self, command: str, summary: str, examples: str = "") -> None:
        super().__init__(
            prog=f"gate {command}",
            description=f"{summary}.",
            epilog=f"examples:{examples}" if examples else None,
            formatter_class=_Formatter,
            allow_abbrev=False,
        )

    def add_format(self) -> None:
        """Offer `--format text|json`, and `--json` for short."""
        self.add_argument("--format", choices=("text", "json"), default="text")
        self.add_argument("--json", dest="format", action="store_const", const="json", help="short for --format json")

    def error(self, message: str) -> NoReturn:
        raise GateError(f"{message}. See: {self.prog} --help")
