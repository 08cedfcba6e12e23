"""The pieces of a shell line, and the limits on reading one."""

from typing import Literal, NamedTuple

MAX_CHARACTERS = 256 << 10
MAX_DEPTH = 40
MAX_COMMANDS = 500
MAX_WORDS = 10_000


class TooComplexError(Exception):
    """The line is past one of the limits."""


class MalformedError(Exception):
    """bash would refuse this, or might read it otherwise than gate does."""


class Budget:
    """What one line may cost, with all the strings in it that become commands."""

    def __init__(self) -> None:
        self._left = {"characters": 4 * MAX_CHARACTERS, "commands": MAX_COMMANDS, "words": MAX_WORDS}

    def spend(self, what: Literal["characters", "commands", "words"], amount: int = 1) -> None:
        self._left[what] -= amount
        if self._left[what] < 0:
            raise TooComplexError


class Script:
    """Shell code as an outline, in which `cN` stands for the Nth simple command."""

    def __init__(self) -> None:
        self.outline: list[str] = []
        self.simples: list[Simple] = []
        self.source = ""
        self.malformed = False


class Part(NamedTuple):
    """A stretch of a word. A `computed` one has a value that gate does not work out. `evaluated` is one that bash goes
    on to read as code, as it does with arithmetic."""

    kind: Literal["text", "parameter", "output", "process", "computed", "evaluated"]
    text: str
    """The characters themselves for `text`, and otherwise the source."""
    quoted: bool
    name: str = ""
    """A parameter's name."""
    operator: str = ""
    inner: tuple[Part, ...] = ()
    script: Script | None = None


type RawWord = list[Part]


class Simple:
    """The words and redirects of one simple command, before expansion."""

    def __init__(self) -> None:
        self.words: list[RawWord] = []
        self.redirects: list[tuple[str, str, RawWord]] = []
        """The descriptor, operator and target of each. A heredoc's target is its body."""


def plain_text(word: RawWord) -> str | None:
    """Return a word that has no quoting or expansion, as a reserved word must be."""
    return word[0].text if len(word) == 1 and word[0].kind == "text" and not word[0].quoted else None


def is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier()
