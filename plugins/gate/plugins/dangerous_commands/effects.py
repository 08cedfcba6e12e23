"""Which files a command writes or removes."""

from os.path import realpath

from gate.hookspecs import Command, Options, Word
from gate.plugins.dangerous_commands.git_files import GitFiles

_REMOVERS = {"rm", "unlink", "rmdir", "shred", "rimraf", "trash", "mv", "chmod", "chown", "chattr", "chflags"}
_WRITERS = {"tee", "truncate", "touch", "sponge", "patch", "vi", "vim", "nvim", "nano", "ed", "ex", "emacs"}
_COPIERS = {"cp", "mv", "ln", "install", "rsync", "scp"}
_IN_PLACE = {"sed", "gsed", "perl", "ruby", "yq"}
_OUTPUT_OPTIONS = {
    "curl": "o|output=",
    "wget": "O|output-document|output=",
    "sort": "o|output=",
    "tar": "C|directory|output=",
    "unzip": "d|output=",
}
_COPY_GRAMMAR = "t|target-directory= m|mode= S|suffix= e|rsh= exclude= include="
_ALL = {*_REMOVERS, *_WRITERS, *_COPIERS, *_IN_PLACE, *_OUTPUT_OPTIONS, "dd", "find"}


def may_change_files(command: Command) -> bool:
    return command.program in _ALL or bool(written(command) or removed(command))


def removed(command: Command) -> list[Word]:
    """Return what is removed, moved away or made unusable, along with everything under it."""
    if command.program == "git":
        return GitFiles(command).removed
    if command.program not in _REMOVERS:
        return []
    options = Options(command.args, _COPY_GRAMMAR if command.program == "mv" else "R|recursive")
    if command.program.startswith("ch") and not options.has("recursive"):
        return []
    return (
        options.operands[:-1] if command.program == "mv" and not options.has("target-directory") else options.operands
    )


def written(command: Command) -> list[Word]:
    return [*(redirect.target for redirect in command.redirects if redirect.writes), *_written_by_program(command)]


def copied(command: Command) -> tuple[list[Word], list[Word]]:
    """Return a copier's sources, and its destination."""
    options = Options(command.args, _COPY_GRAMMAR + " i= F= P= o=" * (command.program == "scp"))
    if command.program != "rsync" and (directories := options.values("target-directory")):
        return options.operands, directories
    operands = (
        Options(command.args, "e|rsh= exclude= include=").operands if command.program == "rsync" else options.operands
    )
    return operands[:-1], operands[-1:]


def _written_by_program(command: Command) -> list[Word]:
    program, args = command.program, command.args
    if program == "git":
        return GitFiles(command).written
    if program in _COPIERS:
        sources, ends = copied(command)
        return [*ends, *(Word(f"{end}/{it.rpartition('/')[2]}") for end in ends for it in sources[:100])]
    if program in _WRITERS or program in _REMOVERS:
        return Options(args, "").operands
    if program in _IN_PLACE:
        options = Options(args, "i|inplace|in-place? e=")
        return options.operands if options.has("in-place") else []
    if program in _OUTPUT_OPTIONS:
        return Options(args, _OUTPUT_OPTIONS[program]).values("output")
    return [arg.after(3) for arg in args if program == "dd" and arg.startswith("of=")]


def located(command: Command, word: Word, *, follow: bool = True) -> list[str]:
    """Return the paths that a word names, and where links lead. If it cannot be known, its own text has to do."""
    paths = command.paths(word)
    return [*paths, *map(realpath, paths if follow else ())] or ["/?/" + word.rstrip("/")]
