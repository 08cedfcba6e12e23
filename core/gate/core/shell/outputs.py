"""What the few commands that agents use to build arguments would print."""

import os
from collections.abc import Callable, Sequence
lazy from shutil import which

from gate.core.shell.expansion import join
from gate.core.shell.words import unescape
from gate.hookspecs.commands import Command, Word
from gate.hookspecs.options import Options

# Each prints names that cannot be options, when its own options are among these.
_PRINTS_NAMES = {
    ("git", "merge-base"): {"--fork-point"},
    ("git", "rev-parse"): {"--short", "--verify", "--abbrev-ref", "--show-toplevel", "--git-dir", "--git-path"},
    ("git", "rev-list"): {"--reverse", "--no-merges", "--first-parent", "--max-parents=0", "--count", "-1"},
    ("git", "describe"): {"--tags", "--abbrev=0", "--always"},
    ("git", "branch"): {"--show-current"},
    ("git", "symbolic-ref"): {"--short"},
}


def output_of(command: Command, sources: Sequence[Command]) -> Word:
    """Return what a command prints, as a word that is unknown unless that is certain."""
    printer = _PRINTERS.get(command.program)
    printed = printer(command) if printer and not any(arg.glob or arg.splits for arg in command.args) else None
    if printed and "\0" in printed:  # Whatever reads it may drop it, stop at it or split there.
        printed = Word.unknown(printed.replace("\0", "\n"))
    if printed is not None and printed.known:
        word = Word(printed)
        word.sources = tuple(sources)
        return word
    word = Word.unknown(printed or "", sources)
    options = _PRINTS_NAMES.get((command.program, command.args[0] if command.args else ""))
    if options:
        word.loose = not all(arg.known and (arg in options or not arg.startswith("-")) for arg in command.args)
    elif command.program == "date":
        word.loose = not all(arg.known and arg.startswith("+%") and " " not in arg for arg in command.args or [word])
    return word


def _echo(command: Command) -> Word | None:
    args, flags = list(command.args), ""
    while args and args[0].startswith("-") and args[0][1:] and not args[0][1:].strip("neE"):
        flags += args.pop(0)
    text = join(args, " ")
    if "\\" in text and text.known:  # Without -e, shells differ.
        text = Word(unescape(text)) if "e" in flags and "\\0" not in text and "\\c" not in text else Word.unknown(text)
    return join([text, Word("" if "n" in flags else "\n")])


def _printf(command: Command) -> Word | None:
    if not command.args or not command.args[0].known or command.args[0].startswith("-"):
        return None
    template, *values = command.args
    first, *literals = template.split("%s")
    if "%" in first + "".join(literals) or len(template) * len(values) > 100_000:
        return Word.unknown(" ".join(command.args))
    pieces = []
    while True:
        pieces.append(Word(unescape(first)))
        for literal in literals:
            pieces += [values.pop(0) if values else Word(), Word(unescape(literal))]
        if not (values and literals):
            return join(pieces)


def _cat(command: Command) -> Word | None:
    if command.args in ((), ("-",)):
        return command.stdin
    return command.written.get(command.path(command.args[0]) or "") if len(command.args) == 1 else None


def _mktemp(command: Command) -> Word | None:
    """Stand in for a name that is new, so that only its directory matters."""
    options = Options(command.args, "d|directory q t")
    if options.unusual or options.unclear or "TMPDIR" in command.env:
        return None
    named = options.operands and not options.has("t")
    return options.operands[0] if named else Word(os.path.join(os.environ.get("TMPDIR", "/tmp"), "tmp.XXXXXXXXXX"))


def _git(command: Command) -> Word | None:
    if command.args != ("rev-parse", "--show-toplevel") or command.env or not os.path.isdir(command.cwd or ""):
        return None
    directory = os.path.realpath(command.cwd or "")
    while directory != "/" and not os.path.exists(os.path.join(directory, ".git")):
        directory = os.path.dirname(directory)
    return None if directory == "/" else Word(directory)


def _which(command: Command) -> Word | None:
    names = [arg for arg in command.args if arg != "-v"]
    if len(names) != 1 or not names[0].known:
        return None
    return Word(found) if (found := which(names[0])) else None


_PRINTERS: dict[str, Callable[[Command], Word | None]] = {
    "echo": _echo,
    "printf": _printf,
    "cat": _cat,
    "tee": lambda command: command.stdin,
    "pwd": lambda command: Word(command.cwd) if command.cwd else None,
    "mktemp": _mktemp,
    "git": _git,
    "which": _which,
    "command": _which,
}
