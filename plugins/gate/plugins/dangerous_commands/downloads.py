"""Running what has just been downloaded."""

import os
from collections.abc import Iterator

from gate.hookspecs import Command, Options, Rule, Word
from gate.plugins.dangerous_commands import rules

_DOWNLOADERS = {"curl", "wget", "fetch", "http", "https", "xh", "aria2c", "nc", "ncat", "iwr", "irm"}
_GRAMMARS = {"curl": "o|output= O|remote-name", "wget": "O|output-document|output="}


def check(command: Command) -> Iterator[Rule]:
    saved = command.script and any(command.script in _saved_by(earlier) for earlier in command.earlier)
    if saved or (command.code is not None and _runs_download(command, command.code)):
        yield rules.DOWNLOAD_AND_RUN


def _runs_download(command: Command, code: Word) -> bool:
    if command.opaque is not None and not code.startswith("$("):  # It is only an argument of something unclear.
        return False
    if code.prefix and any(code is arg for arg in command.args):  # The line's own code, with a fetched value in it.
        return False
    read = {path for source in code.sources if source.program == "cat" for path in map(source.path, source.args)}
    saved = {path for earlier in command.earlier for path in _saved_by(earlier)} if read else set()
    return bool(read & saved) or any(map(_downloads, code.sources))


def _downloads(command: Command) -> bool:
    return command.program in _DOWNLOADERS or (command.program == "gh" and command.args[:1] in (("api",), ("gist",)))


def _saved_by(command: Command) -> list[str]:
    if command.program not in _GRAMMARS:
        return []
    options = Options(command.args, _GRAMMARS[command.program])
    names = options.values("output")
    if options.has("remote-name") or (command.program == "wget" and not names):
        names += [Word(os.path.basename(url.partition("?")[0])) for url in options.operands]
    return [path for name in names if (path := command.path(name))]
