"""What `classify_command` reads."""

import os
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple, Self
lazy from glob import iglob

_MAX_GLOB_MATCHES = 1000


class Word(str):
    """An argument, after quote removal and expansion. A part that only running the line would tell stays as typed."""

    known = True
    """Whether this is exactly what the program gets."""
    prefix = ""
    """For a word that is not known, the text with which it is sure to start."""
    loose = False
    """Whether it may turn out to be an option, or anything else. `"fix/$x"` and `"$(git rev-parse HEAD)"` cannot."""
    splits = False
    """Whether it may turn out to be several words, or none."""
    glob = False
    """Whether the shell would replace it with the files that it matches."""
    sources: tuple[Command, ...] = ()
    """The commands whose output it holds."""

    @classmethod
    def unknown(cls, text: str, sources: Sequence[Command] = (), *, splits: bool = False) -> Self:
        word = cls(text)
        word.known, word.loose, word.splits, word.sources = False, True, splits, tuple(sources)
        return word

    def after(self, length: int) -> Word:
        """Return the word without its first characters, as for the value of `--name=value`."""
        rest = Word(self[length:])
        vars(rest).update(vars(self), prefix=self.prefix[length:])
        return rest


class Redirect(NamedTuple):
    """A file that the shell opens for a command."""

    writes: bool
    target: Word
    path: str | None
    """The absolute path, if it can be known."""


class Command:
    """One simple command that a line would run. Text that only mentions a command never becomes one.

    A wrapper such as `sudo` is a command of its own, with only its own arguments, and what it runs is another.
    """

    program: str
    """The name in lower case, without directory or `.exe`. Empty for a bare assignment or redirect, or if `opaque`."""
    args: tuple[Word, ...]
    cwd: str | None
    """Where it runs. None if that cannot be known, or is `remote`."""
    name = Word()
    """The program as it was typed."""
    env: Mapping[str, Word | None] = {}
    """The variables that the line sets for it. None means removed."""
    redirects: tuple[Redirect, ...] = ()
    stdin: Word | None = None
    """What a pipe, heredoc or here-string feeds it."""
    captured = False
    """Whether its output goes to another command or to a file, rather than to the agent."""
    exported = False
    """Whether its output becomes variables and nothing else, as in `export $(grep -v '^#' FILE | xargs)`."""
    code: Word | None = None
    """For a shell or an interpreter, the code that the line gives it to run."""
    script: str | None = None
    """The absolute path of the script or program file that it runs, if it names one."""
    opaque: Word | None = None
    """Shell that could not be understood, which this command stands for."""
    wrappers: tuple[str, ...] = ()
    """The programs through which it is run, outermost first."""
    wraps = False
    """Whether it runs other commands of the line."""
    remote = False
    """Whether it runs on another machine or in a container, where local paths and repositories do not apply."""
    earlier: Sequence[Command] = ()
    """The commands of the line that may run before it, in order."""
    ran: frozenset[Command] = frozenset()
    """Those of `earlier` that are sure to have run, less those on whose failure it depends."""
    succeeded: frozenset[Command] = frozenset()
    """Those of `ran` that are sure to have succeeded, as the left side of `&&` has."""
    written: Mapping[str, Word] = {}
    """What earlier redirects of the line put in files, by absolute path."""

    def __init__(self, program: str, args: Sequence[str] = (), cwd: str | None = None, **details: object) -> None:
        self.program, self.cwd = program, cwd
        self.args = tuple(arg if isinstance(arg, Word) else Word(arg) for arg in args)
        vars(self).update(details)

    def __repr__(self) -> str:
        return f"<Command {self.program} with {len(self.args)} arguments>"

    def path(self, word: Word) -> str | None:
        """Return the absolute path that an argument names, or None. Links are followed, but for one at the very end."""
        if not word.known or self.remote or not (self.cwd or os.path.isabs(word)):
            return None
        directory, name = os.path.split(os.path.join(self.cwd or "/", word))
        return os.path.normpath(os.path.join(os.path.realpath(directory), name))

    def paths(self, word: Word) -> list[str]:
        """Return `path` for each file that a glob matches, or else for the word itself. Empty if it cannot be known."""
        if (path := self.path(word)) is None:
            return []
        if not word.glob:
            return [path]
        matches = islice(iglob(word, root_dir=self.cwd), _MAX_GLOB_MATCHES)
        return [found for match in matches if (found := self.path(Word(match)))] or [path]


def is_within(path: str, directory: str) -> bool:
    """Whether an absolute path is a directory or lies in it."""
    return path == directory or path.startswith(directory.rstrip("/") + "/")
