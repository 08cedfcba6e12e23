"""Cutting shell code into simple commands and the outline that joins them.

tree-sitter-bash reads the outline. It is not shown words or heredocs, because it misreads them without reporting an
error: it joins a line that starts with a backslash to the one before, merges neighbouring backticks, takes arguments
after a redirect for its targets, and misses substitutions in heredocs and in `${x:-...}`.
"""

from gate.core.shell.syntax import MAX_DEPTH, MalformedError, Part, RawWord, Script, Simple, TooComplexError, plain_text
from gate.core.shell.words import WordReader

_REDIRECTS = ("<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>")
_OPERATORS = ("&&", "&", "||", "|&", "|", ";;&", ";;", ";&", ";", "(", ")", "\n")
_CLOSERS = {"fi", "done", "esac", "}"}
_RESERVED = {"if", "then", "elif", "else", "while", "until", "do", "{", "!", *_CLOSERS}


class Lexer(WordReader):
    def script(self, *, nested: bool = False) -> Script:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooComplexError
        start, depth, cutter = self.at, self.depth, _Cutter(self, nested)
        try:
            cutter.read()
        except MalformedError:
            cutter.script.malformed, self.at = True, len(self.text)
        self.depth = depth - 1
        cutter.script.source = self.text[start : self.at]
        return cutter.script


class _Cutter:
    """Reads one script, which is a whole line or the inside of a substitution."""

    def __init__(self, lexer: Lexer, nested: bool) -> None:
        self.script = Script()
        self._lexer, self._nested = lexer, nested
        self._current: Simple | None = None
        self._after_compound = False
        self._open: list[str] = []
        self._heredocs: list[tuple[RawWord, str, bool, bool]] = []

    def read(self) -> None:
        lexer = self._lexer
        while self._skip_blanks():
            start = lexer.at
            if lexer.text.startswith(("<(", ">("), start):
                self._word(lexer.word())
            elif operator := lexer.take(*_REDIRECTS):
                self._redirect("", operator)
            elif not self._current and lexer.take("(("):
                self._simple().words += [[Part("text", "((", False)], [lexer.arithmetic(start)]]
                self._current = None
            elif operator := lexer.take(*_OPERATORS):
                if operator == ")" and not self._open and self._nested and not self._heredocs:
                    return
                self._operator(operator)
            else:
                self._word(lexer.word())
        if self._nested or self._heredocs:
            raise MalformedError

    def _skip_blanks(self) -> str:
        lexer = self._lexer
        while (character := lexer.peek()) in (" ", "\t"):
            lexer.at += 1
        if character == "#":
            end = lexer.text.find("\n", lexer.at)
            lexer.at = len(lexer.text) if end < 0 else end
        return lexer.peek()

    def _simple(self) -> Simple:
        if not self._current:
            self._lexer.budget.spend("words", 10)
            self._current = Simple()
            self.script.outline.append(f"{'>' if self._after_compound else ''}c{len(self.script.simples)}")
            self.script.simples.append(self._current)
        return self._current

    def _emit(self, token: str) -> None:
        self._lexer.budget.spend("words")
        self.script.outline.append(token)
        self._current, self._after_compound = None, token in _CLOSERS

    def _operator(self, operator: str) -> None:
        self._emit(operator)
        if operator == "(":
            self._open.append(operator)
        elif operator == ")" and self._open[-1:] == ["("]:
            self._after_compound = bool(self._open.pop())
        elif operator == "\n":
            for heredoc in self._heredocs:
                self._read_heredoc(*heredoc)
            self._heredocs.clear()

    def _word(self, word: RawWord) -> None:
        lexer, text = self._lexer, plain_text(word) or ""
        if text.isascii() and text.isdigit() and lexer.peek() in ("<", ">"):
            self._redirect(text, lexer.take(*_REDIRECTS))
        elif text.endswith("=") and lexer.take("("):
            items = [part for item in self._words_until(")") for part in item]
            source = " ".join(part.text for part in items)
            self._simple().words.append([*word, Part("evaluated", source, False, inner=(*items,))])
        elif self._current or not self._reserved_word(text, word):
            if self._after_compound:
                raise MalformedError
            self._simple().words.append(word)

    def _reserved_word(self, text: str, word: RawWord) -> bool:
        if text in _RESERVED:
            self._emit(text)
            if text == "esac" and self._open[-1:] == ["case"]:
                self._open.pop()
        elif text in ("for", "select", "case", "function"):
            self._emit(text)
            if text in ("case", "function"):
                self._simple().words.append(self._required_word())
                self._current = None
            if text == "case":
                self._emit("in" if plain_text(self._required_word()) == "in" else ")")
                self._open.append(text)
        elif text == "[[":
            self._simple().words += [word, *self._words_until("]]")]
        elif text == "time":
            self._skip_blanks()
            self._lexer.take("-p ")
        else:
            return False
        return True

    def _required_word(self) -> RawWord:
        self._skip_blanks()
        if not (word := self._lexer.word()):
            raise MalformedError
        return word

    def _words_until(self, end: str) -> list[RawWord]:
        """Read the inside of an array or of `[[ ]]`, where operators are not commands' business."""
        words: list[RawWord] = []
        while self._skip_blanks():
            word = self._lexer.word() or [Part("text", self._lexer.take(*"&|<>();\n"), False)]
            if plain_text(word) == end:
                return words
            words.append(word)
        raise MalformedError

    def _redirect(self, descriptor: str, operator: str) -> None:
        target = self._required_word()
        if operator in ("<<", "<<-"):
            if any(part.kind != "text" for part in target):
                raise MalformedError
            delimiter, literal = "".join(part.text for part in target), any(part.quoted for part in target)
            target = []
            self._heredocs.append((target, delimiter, literal, operator == "<<-"))
        self._simple().redirects.append((descriptor, operator, target))

    def _read_heredoc(self, body: RawWord, delimiter: str, literal: bool, strips_tabs: bool) -> None:
        lexer, lines = self._lexer, list[str]()
        while lexer.at < len(lexer.text):
            start, line = lexer.at, self._heredoc_line(literal)
            line = line.lstrip("\t") if strips_tabs else line
            if line == delimiter:
                break
            if self._nested and line.startswith(delimiter) and ")" in line:  # bash ends the heredoc here too.
                if not line.startswith(f"{delimiter})") or not lexer.text.startswith(line, start):
                    raise MalformedError
                lexer.at = start + len(delimiter)
                break
            lines.append(f"{line}\n")
        else:
            self.script.malformed = True
        text = "".join(lines)
        body.append(Part("text", text if literal else "", True))
        body += () if literal else lexer.reader_of(text).parts("", quoted=True, escapable="$`\\")

    def _heredoc_line(self, literal: bool) -> str:
        lexer, pieces = self._lexer, list[str]()
        while True:
            end = lexer.text.find("\n", lexer.at)
            piece = lexer.text[lexer.at : None if end < 0 else end]
            lexer.at = len(lexer.text) if end < 0 else end + 1
            if literal or end < 0 or (len(piece) - len(piece.rstrip("\\"))) % 2 == 0:
                return "".join([*pieces, piece])
            pieces.append(piece[:-1])
