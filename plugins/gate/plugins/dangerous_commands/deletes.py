"""Recursive deletes, judged by what each target really is."""

import os
from collections.abc import Iterator

from gate.hookspecs import Checkout, Command, Context, Options, Rule, Word, is_within
from gate.plugins.dangerous_commands import effects, rules

_BUILD_OUTPUT = {
    *("node_modules", "dist", "build", "target", "out", "coverage", "htmlcov", "__pycache__", "venv", ".venv", ".tox"),
    *(".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".next", ".nuxt", ".turbo", ".cache", ".parcel-cache"),
    *(".gradle", "_build", "tmp", ".DS_Store", ".coverage", ".hypothesis", ".eggs", ".svelte-kit", ".astro", ".vite"),
    *(".dart_tool", ".nyc_output", ".docusaurus", ".ipynb_checkpoints", "test-results", "playwright-report"),
}
_BUILD_ENDINGS = (".egg-info", ".pyc", ".pyo", ".o", ".class", ".tmp", ".log", ".orig", ".rej", ".swp", ".tsbuildinfo")
_SYSTEM = {"/bin", "/boot", "/etc", "/home", "/lib", "/opt", "/root", "/sbin", "/usr", "/var", "/Users", "/System"}
_FIND_TESTS = {"-name", "-iname", "-path", "-ipath", "-regex", "-mtime", "-mmin", "-newer", "-size", "-empty"}
_SCRATCH = ("/tmp/", "/var/tmp/", "/var/cache/", "/var/lib/apt/lists/")
_CACHES = ("~/.cache", "~/Library/Caches", "~/.npm")
_MAKERS = ("mkdir", "cp", "venv", "virtualenv")
_LEFTOVERS = (".lock", "/rebase-merge", "/rebase-apply", "/sequencer")  # git itself advises deleting these.
_MAX_LOOKUPS = 50


def check(command: Command, context: Context) -> Iterator[Rule]:
    lookups = 0
    for word in _targets(command):
        finder = word.sources[0] if word.sources and word.sources[0].program == "find" and not word.known else None
        for runner, target in _searched_by(finder) if finder else [(command, word)]:
            for path in _paths(runner, target):
                lookups += 1
                if path and _is_made_by_the_line(command, path):
                    continue
                if path and _is_vital(path, context) and not (runner.program == "find" and _is_selective(runner, path)):
                    yield rules.DELETE_VITAL
                elif lookups > _MAX_LOOKUPS and path and _looks_built(path) and is_within(path, context.cwd):
                    continue
                elif not path or not _is_disposable(runner, target, path, context, may_ask=lookups <= _MAX_LOOKUPS):
                    yield rules.DELETE_RECURSIVE


def _targets(command: Command) -> list[Word]:
    program, args = command.program.partition("@")[0], command.args
    if program == "rm":
        options = Options(args, "r|R|recursive help", prefixes=True)
        recursive = options.has("recursive") and not options.has("help")
        return [it for it in options.operands if it and (recursive or any(map(_walks_tree, it.sources)))]
    if program == "rimraf":
        return Options(args, "").operands
    if program == "find" and "-delete" in args:
        return [Word.unknown("", [command])]
    if program == "rsync" and any(arg.startswith("--del") for arg in args):
        return [] if Options(args, "n|dry-run e=").has("dry-run") else effects.copied(command)[1]
    return []


def _walks_tree(command: Command) -> bool:
    lists = command.program == "git" and "ls-files" in command.args
    return command.program == "find" or (lists and not any(map(_looks_built, command.args)))


def _searched_by(find: Command) -> list[tuple[Command, Word]]:
    """Return the places that a `find` deletes in, unless all that it looks for is build output."""
    args = [arg for arg in find.args if arg not in ("-L", "-H", "-P")]
    end = next((index for index, arg in enumerate(args) if arg.startswith(("-", "(", "!"))), len(args))
    names = [name for test, name in zip(args, args[1:], strict=False) if test in ("-name", "-iname")]  # noqa: RUF007
    alternatives = args.count(Word("-o")) + args.count(Word("-or"))
    alternatives -= sum(arg == "-path" and args[at + 2 : at + 4] == ["-prune", "-o"] for at, arg in enumerate(args))
    narrow = len(names) > alternatives and all(map(_looks_built, names)) and not {"!", "-not"}.intersection(args)
    in_order = "-delete" not in args or not names or args.index(Word("-delete")) > args.index(names[0])
    if (narrow and in_order) or "-empty" in args:
        return []
    return [(find, start) for start in args[:end] or [Word(".")]]


def _is_selective(find: Command, path: str) -> bool:
    return bool(_FIND_TESTS.intersection(find.args)) and ".git" not in (*path.split("/"), *find.args)


def _paths(command: Command, word: Word) -> list[str | None]:
    """Return what a word deletes. None stands for what cannot be known."""
    if ":" in word.partition("/")[0] and command.program == "rsync":
        return [None]
    if not word.known and word.prefix.startswith("/tmp/") and word.prefix[5:] and ".." not in word and not word.splits:
        return [os.path.realpath(f"{word.prefix}x")]
    if _is_elsewhere_and_disposable(command, word):
        return []
    if (path := command.path(word)) is None:
        return [word if word in ("/", "/*") else None]
    if word.glob and os.path.basename(path) in ("*", ".*"):
        return [path, *(it for it in command.paths(word) if it.endswith("/.git"))]
    return list(command.paths(word))


def _is_elsewhere_and_disposable(command: Command, word: Word) -> bool:
    """Judge by name alone in a container or on another machine, and under a `$TMPDIR` that only the agent knows."""
    root, _, rest = word.partition("/")
    if ".." in word or "$" in rest:
        return False
    if root == "$TMPDIR":  # Should it be empty, the path starts at the root.
        return rest[:1].isalnum() and "*" not in rest and not os.path.lexists(f"/{rest.partition('/')[0]}")
    return command.remote and word.known and (_looks_built(word.rstrip("/*")) or word.startswith(_SCRATCH))


def _is_made_by_the_line(command: Command, path: str) -> bool:
    """Whether a path is in a directory that is not there yet, and that holds only what the line copies or fetches."""
    if any(it.program == "mv" or "mv" in it.args[:3] for it in command.earlier):
        return False
    makers = (
        it for it in command.earlier if it.program in _MAKERS or it.args[:1] in (("clone",), ("init",), ("venv",))
    )
    made = (it.path(arg) for it in makers for arg in (it.args if it.program == "mkdir" else it.args[-1:]))
    return any(new and is_within(path, new) and not os.path.lexists(new) for new in made)


def _is_vital(path: str, context: Context) -> bool:
    contents = path.endswith(("/*", "/.*"))
    directory = os.path.dirname(path) if contents else path
    if directory in _SYSTEM or is_within(os.path.realpath(os.path.expanduser("~")), directory):
        return True
    checkout = context.checkout(context.cwd)
    if checkout and is_within(checkout.common_dir, directory) and not (contents and directory == checkout.top):
        return True
    leftover = directory.endswith(_LEFTOVERS) or os.path.dirname(directory).endswith("/.git/worktrees")
    inside_git = "/.git/" in f"{directory}/" and not leftover
    return inside_git and not _is_temporary(directory, context) and "/node_modules/" not in directory


def _is_temporary(path: str, context: Context) -> bool:
    """Whether a path is in a temporary directory, but not in the part of it that holds the project or the home."""
    checkout = context.checkout(context.cwd)
    kept = [os.path.realpath(os.path.expanduser("~")), *([checkout.top] if checkout and checkout.top else [])]
    for root in map(os.path.realpath, filter(None, (os.environ.get("TMPDIR"), "/tmp", "/var/tmp"))):
        if path != root and is_within(path, root):
            first = os.path.join(root, os.path.relpath(path, root).partition("/")[0])
            if not first.endswith("/*") and not any(is_within(directory, first) for directory in kept):
                return True
    return False


def _is_cache(path: str, context: Context) -> bool:
    """Whether a path is one program's cache. Some tools keep worktrees there, so it may not hold the project."""
    roots = (os.path.realpath(os.path.expanduser(root)) for root in _CACHES)
    root = next((root for root in roots if os.path.dirname(path) == root), None)
    return root is not None and "*" not in path and not is_within(context.cwd, path)


def _looks_built(path: str) -> bool:
    return os.path.basename(path) in _BUILD_OUTPUT or path.endswith(_BUILD_ENDINGS)


def _is_disposable(command: Command, word: Word, path: str, context: Context, *, may_ask: bool) -> bool:
    if _is_temporary(path, context) or os.path.islink(path) or (os.path.isfile(path) and not word.glob):
        return True
    if may_ask and _is_cache(path, context):
        return True
    path = os.path.dirname(path) if path.endswith(("/*", "/.*")) else path
    parent = os.path.dirname(path)
    while not os.path.isdir(parent):
        parent = os.path.dirname(parent)
    checkout = context.checkout(parent) if may_ask else None
    if not (checkout and checkout.top):
        return (
            may_ask and _looks_built(path) and is_within(path, context.cwd) and context.cwd != os.path.expanduser("~")
        )
    return _is_untracked_output(checkout, checkout.top, path)


def _is_untracked_output(checkout: Checkout, top: str, path: str) -> bool:
    if os.path.lexists(os.path.join(path, ".git")) or checkout.query("ls-files", "--", f":(literal){path}") != "":
        return False
    if any(map(_looks_built, os.path.relpath(path, top).split("/"))):
        return True
    holds_worktree = f"worktree {path}/" in (checkout.query("worktree", "list", "--porcelain") or "")
    as_directory = path if os.path.lexists(path) else f"{path}/"
    return not holds_worktree and checkout.query("check-ignore", "--", as_directory) is not None
