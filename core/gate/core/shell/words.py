"""Reading one word: its quotes, and the expansions in it."""

from abc import ABC, abstractmethod
from typing import Self
lazy import re

from gate.core.shell.syntax import MAX_DEPTH, Budget, MalformedError, Part, RawWord, Script, TooComplexError
lazy from gate.core.matching.spans import to_bytes, to_text
lazy from gate.core.text import encodable

WORD_ENDS = " \t\n;&|<>()"
_NAME_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
_SPECIAL_PARAMETERS = frozenset("@*#?-$!0123456789")
_OPERATORS = (":-", ":+", ":?", "-", "+", "?", "#", "%", "/", "^", ",")


class WordReader(ABC):
    def __init__(self, text: str, budget: Budget, depth: int = 0) -> None:
        self.text, self.at, self.budget, self.depth = text, 0, budget, depth

    @abstractmethod
    def script(self, *, nested: bool = False) -> Script:
        """Read commands to the end or, if `nested`, to the bracket that closes a substitution."""

    def reader_of(self, text: str) -> Self:
        self.budget.spend("characters", len(text))
        return type(self)(text, self.budget, self.depth + 1)

    def peek(self) -> str:
        """Return the next character that is not part of a line continuation."""
        while self.text.startswith("\\\n", self.at):
            self.at += 2
        return self.text[self.at : self.at + 1]

    def take(self, *choices: str) -> str:
        """Step over the first of the choices that comes next, and return it."""
        start, first = self.at, self.peek()
        for choice in choices:
            if choice[0] == first:
                for character in choice:
                    if self.peek() != character:
                        break
                    self.at += 1
                else:
                    return choice
                self.at = start
        return ""

    def word(self) -> RawWord:
        self.budget.spend("words")
        parts: RawWord = []
        while True:
            parts += self.parts(WORD_ENDS, quoted=False)
            start = self.at
            if not self.take("<(", ">("):
                return parts
            script = self.script(nested=True)
            parts.append(Part("process", self.text[start : self.at], True, script=script))

    def parts(self, ends: str, *, quoted: bool, escapable: str = '$`"\\') -> RawWord:
        """Read up to one of `ends`, or to the end of the text."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooComplexError
        parts: RawWord = []
        stops = ends + ("\\$`" if quoted else "\\$`'\"")
        while (character := self.peek()) and character not in ends:
            start = self.at
            self.at += 1
            if character in stops:
                self.budget.spend("characters", 20)
                parts += self._special(character, quoted, escapable)
                continue
            while self.at < len(self.text) and self.text[self.at] not in stops:
                self.at += 1
            joins = parts and parts[-1].kind == "text" and not (quoted or parts[-1].quoted)
            parts.append(Part("text", (parts.pop().text if joins else "") + self.text[start : self.at], quoted))
        self.depth -= 1
        return parts

    def arithmetic(self, start: int) -> Part:
        """Read what follows `((`."""
        inner: RawWord = []
        brackets = 0
        while True:
            inner += self.parts("()", quoted=True)
            if not brackets and self.take("))"):
                constant = all(part.kind == "text" and not part.text.strip("0123456789+-*/% ") for part in inner)
                return Part("computed" if constant else "evaluated", self.text[start : self.at], True, inner=(*inner,))
            brackets += 1 if self._expect("(", ")") == "(" else -1
            if brackets < 0:
                raise MalformedError

    def _special(self, character: str, quoted: bool, escapable: str) -> RawWord:
        if character == "\\":
            following = self.text[self.at : self.at + 1]
            if not following or (quoted and following not in escapable):
                return [Part("text", "\\", True)]
            self.at += 1
            return [Part("text", following, True)]
        if character == "'":
            return [Part("text", self._raw_until("'", escapes=False), True)]
        if character == '"':
            inner = self.parts('"', quoted=True)
            self._expect('"')
            return inner or [Part("text", "", True)]
        return [self._backticks(quoted, escapable)] if character == "`" else self._dollar(quoted)

    def _expect(self, *choices: str) -> str:
        if not (found := self.take(*choices)):
            raise MalformedError
        return found

    def _raw_until(self, end: str, *, escapes: bool) -> str:
        start = self.at
        while self.at < len(self.text) and self.text[self.at] != end:
            self.at += 2 if escapes and self.text[self.at] == "\\" else 1
        if self.at >= len(self.text):
            raise MalformedError
        self.at += 1
        return self.text[start : self.at - 1]

    def _backticks(self, quoted: bool, escapable: str) -> Part:
        source = self._raw_until("`", escapes=True)
        if quoted and '"' in source and ("{" in source or "}" in escapable):  # bash's quoting turns inside out here.
            raise MalformedError
        pieces = source.split("\\\\")
        for character in '$`"' if quoted and '"' in escapable else "$`":
            pieces = [piece.replace(f"\\{character}", character) for piece in pieces]
        code = "\\".join(piece.replace("\\\n", "") for piece in pieces)
        return Part("output", f"$({source})", quoted, script=self.reader_of(code).script())

    def _dollar(self, quoted: bool) -> RawWord:
        start = self.at - 1
        if not quoted and self.take("'"):
            return [Part("text", unescape(self._raw_until("'", escapes=True)).partition("\0")[0], True)]
        if not quoted and self.peek() == '"':
            return []
        if self.take("(("):
            return [self.arithmetic(start)]
        if self.take("("):
            script = self.script(nested=True)
            return [Part("output", self.text[start : self.at], quoted, script=script)]
        if self.take("{"):
            return [self._braced(start, quoted)]
        if self.take("["):
            inner = self.parts("]", quoted=True)
            return [Part("evaluated", self.text[start : self.at] + self._expect("]"), quoted, inner=(*inner,))]
        name = self._name()
        return [Part("parameter", f"${name}", quoted, name) if name else Part("text", "$", True)]

    def _name(self) -> str:
        name = []
        if self.peek() in _SPECIAL_PARAMETERS:
            return self.take(self.peek())
        while (character := self.peek()) in _NAME_CHARACTERS:
            name.append(character)
            self.at += 1
        return "".join(name)

    def _braced(self, start: int, quoted: bool) -> Part:
        name = self._name()
        operator = self.take("[@]", "[*]", *_OPERATORS)
        inner = self.parts('}"' if quoted else "}", quoted=quoted, escapable='$`"\\}')
        while self.peek() == '"':
            inner += self._special(self.take('"'), False, "") + self.parts('}"', quoted=True)
        self._expect("}")
        source = self.text[start : self.at]
        # Single quotes here hide a brace from bash, but not a substitution. Unquoted, <( ) runs too.
        if any(source.count(mark) % 2 for mark in ("'" if quoted else "")) or "<(" in source or ">(" in source:
            raise MalformedError
        if not operator and len(inner) == 1 and inner[0].kind == "text" and not inner[0].text.strip("[]:0123456789"):
            operator = "[]"  # A constant subscript or offset evaluates nothing.
        simple = name and (operator or not inner)
        return Part("parameter" if simple else "evaluated", source, quoted, name, operator, (*inner,))


def unescape(text: str) -> str:
    """Apply the backslash escapes of `$'...'`, `printf` and `echo -e`."""
    if "\\" not in text:
        return text

    def character(match: re.Match[str]) -> str:
        code = match[1]
        if code[0] in "01234567":
            return to_text(bytes([int(code, 8) % 256]))
        if code[1:] and code[0] == "x":
            return to_text(bytes([int(code[1:], 16)]))
        if code[1:]:
            return encodable(chr(ord(code[1]) & 31 if code[0] == "c" else min(int(code[1:], 16), 0x10FFFF)))
        return dict(zip("abefnrtv\\'\"?", "\a\b\x1b\f\n\r\t\v\\'\"?", strict=True)).get(code, match[0])

    escape = r"(?s)\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}|c.|.)"
    return to_text(to_bytes(re.sub(escape, character, text)))  # Neighbouring bytes may make up one character.
