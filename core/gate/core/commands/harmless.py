"""What may share a line with a routine command without costing it its `allow`."""

import os
import re
from collections.abc import Callable, Container

from gate.hookspecs import Command, Options, Word, is_within

_SYSTEM_DIRECTORIES = ("", "/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin")
_NO_PAGER, _NO_EDITOR = ("", "cat"), ("true", ":")
_VARIABLES: dict[str, tuple[str, ...]] = {  # With no values listed, any will do.
    **dict.fromkeys(("PAGER", "GIT_PAGER", "GH_PAGER"), _NO_PAGER),
    **dict.fromkeys(("EDITOR", "VISUAL", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR"), _NO_EDITOR),
    **dict.fromkeys(("LANG", "LANGUAGE", "TZ", "TERM", "COLUMNS", "CI", "NO_COLOR", "CLICOLOR", "FORCE_COLOR"), ()),
    **dict.fromkeys(("GIT_TERMINAL_PROMPT", "GIT_OPTIONAL_LOCKS", "GIT_MERGE_AUTOEDIT"), ()),
    **dict.fromkeys(("GH_REPO", "GH_PROMPT_DISABLED", "GH_NO_UPDATE_NOTIFIER"), ()),
}
_VARIABLE_FAMILIES = ("LC_", "GIT_AUTHOR_", "GIT_COMMITTER_")
# Setting one of these changes what the shell, or a program that it starts, goes on to do. zsh has the lower-case ones.
_SPECIAL_NAMES = {"IFS", "ENV", "PAGER", "EDITOR", "VISUAL", "HOME", "PWD", "OLDPWD", "path", "cdpath", "fpath"}
_SPECIAL_FAMILIES = ("BASH", "PS", "PROMPT", "GIT_", "GH_", "LD_", "DYLD_", "XDG_", "SSH_", "GLOB", "POSIX")

_INERT = {"cd", "pushd", "popd", "pwd", "true", "false", ":", "sleep", "exit", "basename", "dirname", "which"}
# Each program's harmless options, and how many of its operands are not files. Files must lie in the project.
_FILTERS = {
    "cat": ("n b s v e t A", 0),
    "head": ("n|lines= c|bytes= q v 0 1 2 3 4 5 6 7 8 9", 0),
    "tail": ("n|lines= c|bytes= q v r 0 1 2 3 4 5 6 7 8 9", 0),
    "wc": ("l|lines w|words c|bytes m L", 0),
    "sort": ("r|reverse n|numeric-sort u|unique h V|version-sort f g b s z k|key= t=", 0),
    "uniq": ("c|count d u i", 0),
    "cut": ("d|delimiter= f|fields= c|characters= b= s", 0),
    "tr": ("d s c", 2),
    "nl": ("b=", 0),
    **dict.fromkeys(("tac", "rev"), ("", 0)),
    "base64": ("d|D|decode", 0),
    "column": ("t s=", 0),
    "paste": ("s d=", 0),
    "ls": ("l a A h t r S d F G 1 i p R color?", 0),
    "date": ("u|utc I|iso-8601? R", 1),
    "jq": ("r|raw-output c|compact-output e|exit-status s|slurp S|sort-keys j M C", 1),
    "sed": ("n E r", 1),
    "awk": ("F=", 1),
    **dict.fromkeys(
        ("grep", "egrep", "fgrep", "rg"),
        ("i|ignore-case v|invert-match E F P n c|count o q|quiet w x h H l s a e= m= A= B= C= color? line-buffered", 1),
    ),
}
_SED_ADDRESS = r"(?:\d+|\$|/[^/\\\[]*/)"
_SED_SUBSTITUTION = r"s([/|#@])(?:(?:(?!\1)[^\\\n\[]|\\.|\[[^\]/|#@\\\[]+\])*+\1){2}[gip]*"
_PROGRAMS = {
    "sed": rf"(?:(?:{_SED_ADDRESS}(?:,{_SED_ADDRESS})?)?(?:[pdq]|{_SED_SUBSTITUTION})(?:; *|$))+",
    "awk": r"""(?:NR *[<>=]=? *\d+ *)?(?:\{ *print(?:[ ,]|\$\d+|\$NF|"[^"\\]*")*+\})?""",
    "jq": r"(?s)(?!.*(?:\benv\b|\$ENV|\bimport\b|\binclude\b)).*",
    "date": r"\+.*",
}
_WRAPPER_OPTIONS = {
    "command": "v V p",
    "builtin": "",
    "time": "p",
    "timeout": "s|signal= k|kill-after= foreground preserve-status",
    "nice": "n=",
    "env": "C|chdir=",
    "xargs": "I= n= L= r|no-run-if-empty 0",
}


def is_plain(command: Command, project: str, drafts: Container[str | None] = ()) -> bool:
    """Whether a command is the program that it seems to be, and has no effect beyond what its arguments say."""
    directory, name = os.path.split(command.name)
    return (
        (directory in _SYSTEM_DIRECTORIES and name == command.program)
        and not (command.remote or command.opaque is not None)
        and all(
            it.path in drafts or (not it.writes and _is_local(command, it.target, project)) for it in command.redirects
        )
        and all(_is_harmless_variable(name, value) for name, value in command.env.items() if command.program)
    )


def is_harmless(command: Command, project: str, drafts: Container[str | None]) -> bool:
    """Whether a command on which no plugin has an opinion only prints, filters, moves about or handles `drafts`."""
    program = command.program
    if not is_plain(command, project, drafts):
        return False
    if program == "rm":
        return all(arg == "-f" or (command.path(arg) in drafts and not arg.glob) for arg in command.args)
    if program in _FILTERS:
        return _is_harmless_filter(command, project)
    if program in _WRAPPER_OPTIONS:
        options = Options(command.args, _WRAPPER_OPTIONS[program])
        return not (options.unusual or options.unclear) and (command.wraps or program != "env")
    return program in _INERT or (program in _CHECKS and _CHECKS[program](command))


def _is_harmless_variable(name: str, value: Word | None) -> bool:
    if name.startswith(_VARIABLE_FAMILIES):
        return True
    return name in _VARIABLES and (not _VARIABLES[name] or value in _VARIABLES[name])


def _is_local(command: Command, word: Word, project: str) -> bool:
    paths = command.paths(word)
    return bool(paths) and all(is_within(os.path.realpath(path), project) for path in paths)


def _is_harmless_filter(command: Command, project: str) -> bool:
    grammar, texts = _FILTERS[command.program]
    options = Options(command.args, grammar)
    texts = 0 if options.values("e") else texts
    files = [word for word in options.operands[texts:] if word != "-"]
    if options.unusual or options.unclear or (files and command.program == "uniq"):  # It may be its output.
        return False
    if command.program == "rg" and (files or command.stdin is None):  # It would search whole directories.
        return False
    if any(word.glob and (word[0] in "*?[" or word not in files) for word in command.args):  # It may match an option.
        return False
    if (pattern := _PROGRAMS.get(command.program)) and options.operands:
        text = options.operands[0]
        if not (text.known and len(text) < 500 and re.fullmatch(pattern, text)) or any("=" in it for it in files):
            return False
    return all(_is_local(command, word, project) for word in files or ([Word(".")] if command.program == "ls" else []))


def _assigns_harmlessly(command: Command) -> bool:
    return all(
        _is_harmless_variable(name, value)
        or not (name in _SPECIAL_NAMES or name in os.environ or name.startswith(_SPECIAL_FAMILIES) or "PATH" in name)
        for name, value in command.env.items()
    )


def _prints_harmlessly(command: Command) -> bool:
    """A variable that the line did not set comes from the environment, and may hold a secret."""
    return not any(re.search(r"\$\{?(?!PIPESTATUS)[A-Z]", arg) for arg in command.args if not arg.known)


def _formats_harmlessly(command: Command) -> bool:
    template = command.args[0] if command.args else Word("-v")
    return template.known and template[:2] != "-v" and "%n" not in template and _prints_harmlessly(command)


def _exports_harmlessly(command: Command) -> bool:
    pairs = [arg.partition("=") for arg in command.args]
    return bool(pairs) and all(equals and _is_harmless_variable(name, Word(value)) for name, equals, value in pairs)


def _tests_harmlessly(command: Command) -> bool:
    """Comparing numbers in `[[ ]]`, and `-v` anywhere, evaluate their operands as code."""
    evaluating = {"-v", "-R", *(("-eq", "-ne", "-lt", "-le", "-gt", "-ge") if command.program == "[[" else ())}
    return not evaluating.intersection(command.args) and not any(arg.splits or arg.glob for arg in command.args)


_CHECKS: dict[str, Callable[[Command], bool]] = {
    "": _assigns_harmlessly,
    "export": _exports_harmlessly,
    "set": lambda it: bool(it.args) and all(arg == "pipefail" or not arg.strip("-+euxo") for arg in it.args),
    "mktemp": lambda it: not it.args,
    "echo": _prints_harmlessly,
    "printf": _formats_harmlessly,
    **dict.fromkeys(("test", "[", "[["), _tests_harmlessly),
}
