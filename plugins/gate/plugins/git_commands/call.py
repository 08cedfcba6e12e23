"""One git command, with its global options taken off and its aliases followed."""

import os
from collections.abc import Sequence
from functools import cached_property, lru_cache

from gate.hookspecs import Checkout, Command, Context, Options, Word
from gate.plugins.git_commands import grammar, settings

_RELOCATING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
_MAX_ALIAS_CHAIN = 20


@lru_cache(maxsize=1024)
def call_of(command: Command, context: Context) -> Call:
    return Call(command, context)


class Call:
    def __init__(self, command: Command, context: Context) -> None:
        self.command, self.context = command, context
        self.directory = None if any(name in command.env for name in _RELOCATING_VARIABLES) else command.cwd
        """Where git looks for the repository. None if that is not known, or is not how it finds it."""
        self.overrides = settings.from_environment(command.env)
        """The settings that this command alone is given."""
        self.unusual = False
        self.unclear = False
        """Whether the subcommand cannot be known."""
        self.shell_alias: Word | None = None
        self.aliased = False
        dashed = [] if command.program == "git" else [Word(command.program.removeprefix("git-"))]
        name, *args = self._follow_aliases([*dashed, *command.args])
        self.name, self.args = _with_verb(name, args)
        """The subcommand, with its own subcommand if it has one, as in `stash pop`."""
        self.options = Options(
            self.args,
            grammar.GRAMMARS.get(self.name, ""),
            prefixes=self.name not in grammar.READS,
            in_order=name == "config",  # After the key, --list is a value to store.
        )
        self.operands = self.options.operands

    def has(self, *names: str) -> bool:
        return self.options.has(*names)

    @cached_property
    def checkout(self) -> Checkout | None:
        return self.context.checkout(self.directory)

    @property
    def live(self) -> bool:
        return bool(self.checkout and self.checkout.pre_push_is_live)

    @cached_property
    def earlier(self) -> list[Call]:
        """The line's earlier git commands that may act on the same repository."""
        calls = [call_of(it, self.context) for it in self.command.earlier if it.program == "git" and not it.remote]
        return [call for call in calls if call.name not in grammar.READS and self._may_share_repository(call)]

    @cached_property
    def config(self) -> dict[str, Sequence[str]]:
        """The settings in force, after those that the line stores or passes."""
        nearest = self.checkout or self.context.checkout(self.context.cwd)  # For the user's own, such as aliases.
        config = dict(nearest.config if nearest else {})
        for key, value in (*(pair for call in self.earlier for pair in settings.stored_by(call)), *self.overrides):
            config[key] = [*config.get(key, ()), value]
        return config

    def setting(self, key: str) -> str:
        return self.config.get(key, [""])[-1]

    def is_protected(self, branch: str) -> bool:
        return self.context.is_protected(branch, self.directory)

    def has_ref(self, name: str) -> bool:
        query = ("rev-parse", "--verify", "--quiet", "--end-of-options", name)
        return bool(self.checkout and self.checkout.query(*query))

    def _may_share_repository(self, other: Call) -> bool:
        if other.directory in (None, self.directory):
            return True
        return bool(self.checkout and other.checkout and self.checkout.common_dir == other.checkout.common_dir)

    def _follow_aliases(self, words: list[Word]) -> list[Word]:
        for _ in range(_MAX_ALIAS_CHAIN):
            words = self._take_global_options(words)
            if self.unclear or words[0] in grammar.BUILT_IN:
                return words
            vars(self).pop("config", None)  # An alias may bring settings of its own.
            if not (alias := self.setting(f"alias.{words[0].lower()}")):
                return words
            self.unclear = isinstance(alias, Word) and not alias.known
            if self.unclear or alias.startswith("!"):
                self.shell_alias = None if self.unclear else Word(alias[1:])
                return words
            words, self.aliased = [*map(Word, settings.split(alias)), *words[1:]], True
        self.unclear = True
        return words

    def _take_global_options(self, words: list[Word]) -> list[Word]:
        options = Options(words, grammar.GLOBAL, in_order=True)
        self.unusual |= options.unusual
        for word in options.values("C"):
            path = Command("", (), self.directory, remote=self.command.remote).path(word)
            self.directory = path and os.path.realpath(path)
        if options.has("git-dir", "work-tree", "bare"):
            self.directory = None
        self.overrides += settings.from_options(options, self.command.env)
        if options.has("help", "version") or not options.operands:
            return [Word("version" if options.has("version") else "help"), *options.operands]
        self.unclear |= options.unclear or not options.operands[0].known or options.operands[0].glob
        return options.operands


def _with_verb(name: str, args: list[Word]) -> tuple[str, list[Word]]:
    index = 0
    while name in ("remote", "submodule", "subtree", "notes") and index < len(args) and args[index].startswith("-"):
        index += 2 if args[index] in ("-P", "--prefix", "--ref") else 1
    if index < len(args) and not args[index].startswith("-"):
        longer = f"{name} {args[index]}"
        if longer in grammar.GRAMMARS or (name in grammar.GROUPS and (name != "reflog" or args[index] == "write")):
            return longer, args[:index] + args[index + 1 :]
    return name, args
