"""One-liners in other languages. This is best effort: it finds literal strings that are passed to a few calls."""

import re
from collections.abc import Iterator

from gate.core.shell.launchers import Launch
from gate.core.shell.shells import code_in
from gate.core.shell.words import unescape
from gate.hookspecs.commands import Command, Word
from gate.hookspecs.options import Options

_GRAMMARS = {
    **dict.fromkeys(("python", "pypy"), "c|code= m|module= W= X= V|version"),
    **dict.fromkeys(("node", "nodejs", "bun", "deno"), "e|eval|code= p|print r|require= import= v|version"),
    **dict.fromkeys(("perl", "ruby"), "e|E|code= I= M? r= i? v|version"),
    "php": "r|code= d= v|version",
    **dict.fromkeys(("awk", "gawk", "mawk"), "F= v= f|module="),
}
_TOKEN = r"""(?s)'''.*?'''|\"\"\".*?\"\"\"|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|`[^`]*+`|\#[^\n]*|\w+|[()\[\];=\n]"""
_RUNS = {
    *("system", "popen", "Popen", "run", "call", "check_call", "check_output", "getoutput", "getstatusoutput"),
    *("exec", "execSync", "execFile", "execFileSync", "spawn", "spawnSync", "shell_exec", "passthru"),
}
_ACTS_AS = {
    **dict.fromkeys(("rmtree", "rmSync", "rm_rf", "rm_r", "remove_tree"), ("rm", "-r")),
    **dict.fromkeys(
        ("open", "readFileSync", "readFile", "read", "read_text", "read_bytes", "file_get_contents"), ("cat",)
    ),
    **dict.fromkeys(("writeFileSync", "appendFileSync", "unlink", "unlinkSync", "remove", "write_text"), ("tee",)),
}
_AROUND_A_PATH = {"(", "\n", "r", "os", "path", "pathlib", "Path", "expanduser", "abspath", "resolve", "str"}
_MAX_TOKENS_IN_CALL = 60


def interpreter(command: Command) -> Iterator[Launch]:
    language = command.program.rstrip("0123456789.")
    options = Options(command.args, _GRAMMARS[language], in_order=True)
    first = next(iter(options.operands), None)
    if language in ("python", "pypy") and "-m" in command.args[:-1] and options.has("module"):
        start = command.args.index("-m") + 1
        argv, command.args = command.args[start:], command.args[:start]
        yield Launch(argv)
    elif not options.has("module", "version"):
        inline = language.endswith("awk") or options.has("print")
        command.code = options.value("code") or (first if inline else code_in(command, first))
        yield from _calls(command.code or "", backticks_run=language in ("perl", "ruby", "php"))


def _calls(code: str, *, backticks_run: bool) -> Iterator[Launch]:
    tokens = re.findall(_TOKEN, code)
    for index, token in enumerate(tokens):
        call = tokens[index + 1 : index + _MAX_TOKENS_IN_CALL]
        if token[0] == "`" and backticks_run and tokens[0] != "s":  # In s/a/b/ they are text.
            yield Launch(code=Word(token[1:-1]))
        elif token in _RUNS and (strings := _strings(call)):
            yield Launch(strings) if strings[1:] and " " not in strings[0] else Launch(code=strings[0])
        elif token == "remove" and tokens[index - 1] != "os":  # Lists have one too.
            continue
        elif token in _ACTS_AS or (token := _path_method(tokens[index : index + 5])):
            yield from _file_call(token, call)


def _file_call(name: str, call: list[str]) -> Iterator[Launch]:
    if not (strings := _strings(call)):
        return
    writes = name == "open" and strings[1:] and strings[1][:1] in ("w", "a")
    program = ("tee",) if writes or (name == "rmSync" and "recursive" not in call) else _ACTS_AS[name]
    # A credential file is known by the end of its path. What is changed or deleted depends on the start.
    if program == ("cat",) or next(token for token in call if token not in _AROUND_A_PATH)[0] in "'\"`":
        path = "'" + strings[0].removeprefix("~/").replace("'", "'\\''") + "'"
        target = "~" if strings[0] == "~" else f"~/{path}" if strings[0].startswith("~/") else path
        yield Launch(code=Word(" ".join([*program, target])))


def _path_method(tokens: list[str]) -> str:
    """Return the method in `Path("name").method`, if it is one that matters."""
    return tokens[-1] if tokens[0] == "Path" and tokens[-1] in _ACTS_AS else ""


def _strings(tokens: list[str]) -> list[Word]:
    """Return the string literals among a call's positional arguments."""
    strings, depth = [], 0
    for token in tokens:
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if token[0] in "'\"`":
            quotes = 3 if token.startswith(("'''", '"""')) else 1
            strings.append(Word(unescape(token[quotes:-quotes]).replace("\0", "")))
        elif depth <= 0 or token == "=":
            break
    return strings
