"""Programs and builtins that take shell code."""

from collections.abc import Iterator

from gate.core.shell.expansion import join
from gate.core.shell.launchers import Launch
from gate.core.shell.outputs import output_of
from gate.hookspecs.commands import Command, Word
from gate.hookspecs.options import Options

_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")


def code_in(command: Command, file: Word | None) -> Word | None:
    """Return what a program gets when it reads its code from a file or, with None, from standard input."""
    if file is None or file in _STANDARD_INPUT:
        from_file = [redirect.path for redirect in command.redirects if not redirect.writes]
        command.script = from_file[-1] if from_file else command.script
        return command.stdin
    if file.startswith("<(") and file.sources:
        return output_of(file.sources[-1], file.sources) if len(file.sources) == 1 else Word.unknown("", file.sources)
    command.script = command.path(file)
    return command.written.get(command.script or "")


def shell(command: Command) -> Iterator[Launch]:
    args, flags = list(command.args), ""
    while args and args[0].startswith(("-", "+")):
        option = args.pop(0)
        if option in ("-", "--"):
            break
        letters = "" if option.startswith("--") else option[1:]
        flags = flags + letters if option[0] == "-" else flags.replace("n", "")
        flags += {"--command": "c", "--version": "n", "--help": "n"}.get(option, "")
        del args[: letters.lower().count("o") + (option in ("--rcfile", "--init-file"))]
    if "n" in flags:
        return
    if "c" in flags:
        command.code, argv = (args[0], args[1:] or [command.name]) if args else (None, [])
    elif "s" in flags or not args:
        command.code, argv = code_in(command, None), [command.name, *args]
    else:
        command.code, argv = code_in(command, args[0]), args
    if command.code is not None:
        yield Launch(argv, command.code)


def source(command: Command) -> Iterator[Launch]:
    command.code = code_in(command, command.args[0]) if command.args else None
    if command.code is not None:
        yield Launch(code=command.code, same_shell=True)


def evaluate(command: Command) -> Iterator[Launch]:
    args = command.args[1:] if command.args[:1] == ("--",) else command.args
    command.code = join(args if command.program == "eval" else args[:1], " ")
    yield Launch(code=command.code, same_shell=command.program == "eval", later=command.program == "trap")


def command_option(command: Command) -> Iterator[Launch]:
    options = Options(command.args, "c|run|command= s|shell= u|user= g|group=")
    command.code = options.value("command")
    if command.code is not None:
        yield Launch(code=command.code)
    elif options.dashes is not None and (argv := options.operands[options.dashes :]):
        yield Launch(argv)


def powershell(command: Command) -> Iterator[Launch]:
    """Read it as bash, which for plain commands is close enough to find them."""
    for index, arg in enumerate(command.args):
        if arg.lower() in ("-c", "-command", "/c"):
            command.code = join(command.args[index + 1 :], " ")
            yield Launch(code=command.code)
            return
