"""Which programs run other commands."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import NamedTuple

from gate.hookspecs.commands import Command, Word


class Launch(NamedTuple):
    """Something that a program runs: `argv`, or else shell `code` with `argv` for its `$0`, `$1` and so on."""

    argv: Sequence[Word] = ()
    code: Word | None = None
    env: Mapping[str, Word | None] = {}
    cwd: Word | None = None
    remote: bool = False
    same_shell: bool = False
    later: bool = False
    """Whether the same shell runs it at some other time, so that it sees the variables but changes nothing here."""


# Each function takes the command and yields launches. It cuts a wrapper's arguments down to its own.
_READERS = {
    "shells:shell": "sh bash zsh dash ksh mksh ash fish csh tcsh",
    "shells:source": "source .",
    "shells:evaluate": "eval trap",
    "shells:command_option": "su runuser script nix-shell",
    "shells:powershell": "pwsh powershell cmd",
    "wrappers:wrapper": "sudo doas env command builtin exec coproc time timeout gtimeout nice ionice nohup setsid"
    " stdbuf flock caffeinate busybox chronic unbuffer noglob nocorrect taskset chrt strace watch ssh xcrun arch"
    " uv uvx poetry pipenv pipx pdm hatch conda bundle npx bunx pnpx npm pnpm yarn direnv mise rtk dotenv cross-env"
    " op docker podman docker-compose kubectl",
    "fanout:xargs": "xargs",
    "fanout:parallel": "parallel",
    "fanout:find": "find fd fdfind",
    "interpreters:interpreter": "python pypy node nodejs bun deno perl ruby php awk gawk mawk",
}
_READER_OF = {program: reader for reader, programs in _READERS.items() for program in programs.split()}


def launches(command: Command) -> Iterable[Launch]:
    reader = _READER_OF.get(command.program.rstrip("0123456789.") or command.program)
    if command.script and command.script in command.written and not reader:
        command.code = command.written[command.script]
        return [Launch((command.name, *command.args), command.code)]
    if not reader:
        return ()
    module, _, function = reader.partition(":")
    return list(getattr(import_module(f"gate.core.shell.{module}"), function)(command))
