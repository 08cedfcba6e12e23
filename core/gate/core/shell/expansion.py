"""Turning words as typed into the arguments that a program would get."""

import os
from collections.abc import Callable, Iterable, Sequence

from gate.core.shell.state import State
from gate.core.shell.syntax import Budget, Part, RawWord, Script, is_name
from gate.hookspecs.commands import Word
lazy from gate.core.shell.braces import expand_braces


def join(pieces: Sequence[Word], separator: str = "") -> Word:
    """Make one word of several, keeping what is known of each."""
    word = Word(separator.join(pieces))
    word.glob = any(piece.glob for piece in pieces)
    word.sources = tuple(dict.fromkeys(source for piece in pieces for source in piece.sources))
    for index, piece in enumerate(pieces):
        if not piece.known:
            word.known, word.prefix = False, separator.join([*pieces[:index], piece.prefix])
            word.splits = any(piece.splits for piece in pieces)
            word.loose = not word.prefix and piece.loose
            break
    return word


def assignment(word: RawWord) -> tuple[str, RawWord] | None:
    """Split `NAME=value`. For `NAME+=value`, the value starts with the old one."""
    if not word or word[0].kind != "text" or word[0].quoted:
        return None
    left, equals, rest = word[0].text.partition("=")
    if not (equals and is_name(name := left.removesuffix("+"))):
        return None
    old = [Part("parameter", f"${name}", True, name)] if name != left else []
    return name, [*old, word[0]._replace(text=rest), *word[1:]]


class Expander:
    """Expands words in one state. It has each substitution run, and reports text that bash would evaluate."""

    def __init__(
        self, state: State, budget: Budget, run: Callable[[Script], Word], evaluated: Callable[[Word], object]
    ) -> None:
        self._state, self._budget, self._run, self._evaluated = state, budget, run, evaluated

    def arguments(self, words: Iterable[RawWord]) -> list[Word]:
        fields: list[Word] = []
        for word in words:
            variants = [word]
            bare = "".join(part.text for part in word if part.kind == "text" and not part.quoted)
            if "{" in bare and ("," in bare or ".." in bare):
                variants = expand_braces(word, self._budget)
            for variant in variants:
                fields += self._fields(variant)
        return fields

    def text(self, word: Sequence[Part]) -> Word:
        """Expand without splitting, as for an assignment or a heredoc."""
        return join([self._value(part) for part in self._with_home(word)])

    def _fields(self, word: RawWord) -> list[Word]:
        fields: list[list[Word]] = [[]]
        arguments = self._state.arguments
        for part in self._with_home(word):
            if part.name == "@" and part.quoted and not part.operator and arguments is not None:
                pieces = [[argument] for argument in arguments[1:]]
            elif part.quoted and part.name != "@" and part.operator != "[@]":
                pieces = [[self._value(part)]]
            else:
                pieces = self._split(self._value(part), part)
            self._budget.spend("words", max(len(pieces) - 1, 0))
            fields[-1] += pieces[0] if pieces else ()
            fields += pieces[1:]
        return [join(field) for field in fields if field]

    def _split(self, value: Word, part: Part) -> list[list[Word]]:
        if part.kind == "text":
            return [[_globbing(value)]] if value else []
        if not value.known and not value.loose and part.name != "@":
            return [[value]]
        if not value.known or "IFS" in self._state.variables:
            return [[Word.unknown(value, value.sources, splits=True)]]
        texts = value.replace("\t", " ").replace("\n", " ").split(" ")
        return [[_globbing(text)] if text else [] for text in texts]

    def _with_home(self, word: Sequence[Part]) -> Sequence[Part]:
        if not word or word[0].kind != "text" or word[0].quoted or not word[0].text.startswith("~"):
            return word
        user, slash, rest = word[0].text.partition("/")
        if not slash and word[1:]:
            return word
        name = {"~": "HOME", "~+": "PWD", "~-": "OLDPWD"}.get(user)
        home = Part("parameter", user, True, name) if name else Part("text", os.path.expanduser(user), True)
        return [home, word[0]._replace(text=slash + rest), *word[1:]]

    def _value(self, part: Part) -> Word:
        value = Word(part.text) if part.kind == "text" else self._expansion(part)
        self._budget.spend("characters", len(value))
        return value

    def _expansion(self, part: Part) -> Word:
        if part.script:
            output = self._run(part.script)
            if part.kind == "output" and output.known:
                return Word(output.rstrip("\n"))
            word = Word.unknown(part.text, output.sources)
            word.loose = part.kind == "output" and output.loose
            word.prefix = "/dev/fd/" if part.kind == "process" else ""
            return word
        inner, value = self.text(part.inner), self._state.lookup(part.name)
        if part.kind == "evaluated":
            held = (text for text in self._state.variables.values() if text and ("$(" in text or "`" in text))
            self._evaluated(Word(" ".join(text for text in held if text.known)))
        elif value is not None and (not part.operator or (value and value.known and part.operator in (":-", ":?"))):
            return value
        elif part.operator == ":-" and (value == "" or (part.name == "TMPDIR" and value is None)):
            return inner
        word = Word.unknown(part.text if value is None else f"{part.text} {value}", inner.sources)
        word.loose = part.kind != "computed" and part.text not in ("$?", "$$", "$#")
        return word


def _globbing(text: str) -> Word:
    word = Word(text)
    word.glob = "*" in text or "?" in text or ("[" in text and text not in ("[", "[["))
    return word
