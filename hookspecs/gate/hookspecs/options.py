"""Reading a program's options as the program would."""

from collections.abc import Iterator, Sequence
from functools import cache

from gate.hookspecs.commands import Word

_Entry = tuple[str, str, bool, bool]  # name, kind of value, whether it turns the option on, whether it is unusual


@cache
def _table(grammar: str) -> dict[str, _Entry]:
    table: dict[str, _Entry] = {}
    for item in grammar.split():
        kind = item[-1] if item[-1] in "=?" else ""
        spellings = item.lstrip("!").removesuffix(kind).split("|")
        for spelling in spellings:
            table[("--" if spelling[1:] else "-") + spelling] = spellings[-1], kind, True, item[0] == "!"
            if spelling[1:]:
                opposite = spelling[3:] if spelling.startswith("no-") else f"no-{spelling}"
                table.setdefault(f"--{opposite}", (spellings[-1], "", False, False))
    return table


class Options:
    """Arguments, sorted by a grammar such as `"f|force o|output= color? !exec="`.

    Each item lists an option's spellings, of which the last is its name. `=` takes a value, `?` takes one only if it is
    attached, and `!` marks an option as `unusual`. Clusters, `--`, `--no-NAME` (the last one wins) and options after
    operands are understood. With `prefixes`, so are abbreviations. With `in_order`, the first operand ends the options.
    """

    def __init__(self, args: Sequence[Word], grammar: str, *, prefixes: bool = False, in_order: bool = False) -> None:
        self._table, self._prefixes = _table(grammar), prefixes
        self.given: dict[str, list[Word]] = {}
        """The options that are on, with their values."""
        self.negated: set[str] = set()
        self.operands: list[Word] = []
        self.dashes: int | None = None
        """How many operands came before `--`, if it is there."""
        self.unusual = False
        """Whether any option is marked so, or is not in the grammar."""
        self.unclear = False
        """Whether a word that cannot be known might be an option."""
        words = iter(args)
        for word in words:
            self.unclear |= word.loose or word.splits
            if word == "--":
                self.dashes = len(self.operands)
                self.operands += words
            elif word.startswith("--"):
                self._long(word, words)
            elif word.startswith("-") and word != "-":
                self._cluster(word, words)
            else:
                self.operands += [word, *words] if in_order else [word]

    def has(self, *names: str) -> bool:
        return any(name in self.given for name in names)

    def values(self, *names: str) -> list[Word]:
        return [value for name in names for value in self.given.get(name, ())]

    def value(self, *names: str) -> Word | None:
        return next(reversed(self.values(*names)), None)

    def _long(self, word: Word, rest: Iterator[Word]) -> None:
        spelling, equals, _ = word.partition("=")
        self.unclear |= not word.known and "=" not in word.prefix
        entry = self._table.get(spelling)
        if not entry and self._prefixes:
            candidates = sorted(known for known in self._table if known.startswith(spelling))
            self.unusual |= len(candidates) > 1  # In another version of the program, it may be the shortest.
            if candidates and all(other.startswith(candidates[0]) for other in candidates):
                entry = self._table[candidates[0]]
        self._set(entry, word.after(len(spelling) + 1) if equals else None, rest)

    def _cluster(self, word: Word, rest: Iterator[Word]) -> None:
        for index, letter in enumerate(word[1:], 2):
            if not word.known and index > len(word.prefix):
                self.unclear = True
                return
            entry = self._table.get(f"-{letter}")
            if entry and entry[1]:
                self._set(entry, word.after(index) if word[index:] else None, rest)
                return
            self._set(entry, None, rest)

    def _set(self, entry: _Entry | None, value: Word | None, rest: Iterator[Word]) -> None:
        if not entry:
            self.unusual = True
            return
        name, kind, on, unusual = entry
        self.unusual |= unusual
        if not on:
            self.given.pop(name, None)
            self.negated.add(name)
            return
        if value is None and kind == "=":
            value = next(rest, None)
            self.unclear |= value is not None and value.splits
        self.negated.discard(name)
        self.given.setdefault(name, []).extend(() if value is None else (value,))
