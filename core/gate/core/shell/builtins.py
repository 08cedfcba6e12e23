"""The builtins that change what later commands see."""

import os
from collections.abc import Callable

from gate.core.shell.state import Outcome, State, certain
from gate.core.shell.syntax import is_name
from gate.hookspecs.commands import Command, Word, is_within

DECLARATIONS = ("export", "declare", "typeset", "local", "readonly")


def apply_builtin(command: Command, state: State) -> Outcome:
    handler = _BUILTINS.get(command.name)
    return handler(command, state) if handler else (state, state)


def _change_directory(command: Command, state: State) -> Outcome:
    operands = [arg for arg in command.args if arg not in ("--", "-L", "-P")]
    target = state.lookup("HOME") if not operands else state.lookup("OLDPWD") if operands == ["-"] else operands[0]
    directory = None
    understood = target is not None and not (operands[1:] or target.glob or "CDPATH" in state.variables)
    if target is not None and understood and (physical := command.path(target)):
        directory = physical if "-P" in command.args else os.path.normpath(os.path.join(state.cwd or "/", target))
    moved = _move(state, directory)
    if command.name == "pushd":
        moved = moved._replace(directories=(*state.directories, state.cwd), cwd=directory if operands else None)
    return certain(moved) if directory and _will_exist(directory, command) else (moved, state)


def _will_exist(directory: str, command: Command) -> bool:
    def named_by(program: str) -> list[str]:
        return [path for it in command.earlier if it.program == program for arg in it.args if (path := it.path(arg))]

    real = os.path.realpath(directory)
    if real in named_by("mkdir") or real.endswith("XXXXXX"):
        return True
    return os.path.isdir(real) and not any(is_within(real, gone) for gone in (*named_by("rm"), *named_by("mv")))


def _move(state: State, directory: str | None) -> State:
    previous = Word(state.cwd) if state.cwd else Word.unknown("$OLDPWD")
    variables = {name: value for name, value in state.variables.items() if name != "PWD"}
    return state._replace(cwd=directory, variables={**variables, "OLDPWD": previous})


def _pop_directory(command: Command, state: State) -> Outcome:
    directory = state.directories[-1] if state.directories and not command.args else None
    return certain(_move(state, directory)._replace(directories=state.directories[:-1]))


def _declare(command: Command, state: State) -> Outcome:
    flags = "".join(arg for arg in command.args if arg.startswith(("-", "+")))
    export = command.name == "export" or "x" in flags
    for arg in command.args:
        name, equals, _ = arg.partition("=")
        if is_name(name) and equals:
            value = arg.after(len(name) + 1)
            state = state.assign({name: Word.unknown(value) if flags.strip("-xrg") else value}, export=export)
        elif is_name(name) and export:
            state = state._replace(exported=state.exported | {name})
    return certain(state)


def _read(command: Command, state: State) -> Outcome:
    if command.name == "printf" and "-v" not in command.args[:1]:
        return state, state
    given = " ".join([command.stdin or "", *command.args])[:1000]
    state = state.assign({name: Word.unknown(given) for name in (*command.args, "REPLY") if is_name(name)})
    return state, state


def _set(command: Command, state: State) -> Outcome:
    if command.args[:1] == ("--",):
        return certain(state._replace(arguments=(Word("bash"), *command.args[1:])))
    options_only = command.name == "set" and all(
        arg.startswith(("-", "+")) or arg == "pipefail" for arg in command.args
    )
    return certain(state if options_only else state._replace(arguments=None))


def _exit(_: Command, state: State) -> Outcome:
    gone = state._replace(reachable=False)
    return gone, gone


_BUILTINS: dict[str, Callable[[Command, State], Outcome]] = {
    "cd": _change_directory,
    "pushd": _change_directory,
    "popd": _pop_directory,
    "unset": lambda command, state: certain(state.assign(dict.fromkeys(filter(is_name, command.args)))),
    "exit": _exit,
    **dict.fromkeys(DECLARATIONS, _declare),
    **dict.fromkeys(("read", "mapfile", "readarray", "getopts", "printf", "let"), _read),
    **dict.fromkeys(("set", "shift"), _set),
}
