"""Finding the sentences of a message or a document, and the lines that are not prose."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FENCE = re.compile(r"[\s>]*(?:[-*+] |\d+\. )?\s*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_BLOCKS = {"#+begin_src": "#+end_src", "#+begin_example": "#+end_example", "<pre": "</pre>", "{% highlight": "{% end"}
_RST_LITERAL = re.compile(r"\s*(?:\.\. (?:code|code-block|sourcecode|doctest|testcode|raw)::.*|(?!\.\. ).*::)\s*$")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")
_STARTS_ANEW = re.compile(r"[\s>]*(?:(?:[-*+•]|\d+[.)]|#+)\s|\||\.\. |[\w-]+: )")
_STANDS_ALONE = re.compile(r"\s*(?:#+\s|\||```|~~~|\.\. \S+::\s*$|\W*$)")
_TRAILER = re.compile(r"(?i)[\w-]+-by: .*<.*@")
_SENTENCE_END = re.compile(
    r"(?i)(?<!\be\.g)(?<!\bi\.e)(?<!\b(?:vs|mr|ms|dr))(?<!\b(?:inc|ltd|mrs))(?<!\bcorp)[.!?][\"')*_]*\s+"
)


class Sentence(NamedTuple):
    text: str
    lines: range
    """Counted from 0."""


def sentences(text: str) -> Iterator[Sentence]:
    for first, block in _blocks(text.split("\n")):
        start = 0
        for end in (*(stop.end() for stop in _SENTENCE_END.finditer(block)), len(block)):
            part = block[start:end]
            if sentence := part.strip():
                yield Sentence(sentence, range(first, first + sentence.count("\n") + 1))
            first, start = first + part.count("\n"), end


def _blocks(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield each paragraph, list item, heading and table row, with its first line."""
    first = 0
    for index, line in enumerate(lines):
        alone = _STANDS_ALONE.match(line) or _TRAILER.match(line)
        if alone or _STARTS_ANEW.match(line):
            if index > first:
                yield first, "\n".join(lines[first:index])
            first = index
        if alone:
            if not _TRAILER.match(line):
                yield index, line
            first = index + 1
    yield first, "\n".join(lines[first:])


def code_lines(text: str, path: str | None) -> set[int]:
    """Return the lines, counted from 0, that are in code blocks. A message has no path."""
    lines, suffix = text.split("\n"), (path or "").lower().rpartition(".")[2]
    code = set(_fenced(lines, suffix))
    if suffix in ("rst", "txt"):
        code.update(_literal(lines))
    elif suffix in ("md", "markdown", "rdoc") or not path:
        code.update(_indented(lines))
    return code


def _fenced(lines: Sequence[str], suffix: str) -> Iterator[int]:
    blocks = _BLOCKS | ({"----": "----", "....": "...."} if suffix in ("adoc", "asciidoc") else {})
    closer, opened = "", 0
    for index, line in enumerate(lines):
        bare = line.strip().lstrip("> ").lower()
        if not closer:
            fence = _FENCE.match(line)
            is_underline = fence and fence[1][0] == "~" and suffix not in ("md", "mdx", "markdown")
            ends = (
                end for start, end in blocks.items() if bare.startswith(start) and (end == start or end not in bare)
            )
            closer, opened = fence[1] if fence and not is_underline else next(ends, ""), index
        elif bare.startswith(closer) or bare.endswith("</pre>"):
            yield from range(opened, index + 1)  # A block that is never closed hides nothing.
            closer = ""


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def _literal(lines: Sequence[str]) -> Iterator[int]:
    """Yield reStructuredText's literal blocks and doctests."""
    depth = None
    for index, line in enumerate(lines):
        if (depth is not None and (not line.strip() or _indent(line) > depth)) or line.lstrip().startswith(">>> "):
            yield index
        else:
            depth = _indent(line) if _RST_LITERAL.match(line) else None


def _indented(lines: Sequence[str]) -> Iterator[int]:
    """Yield Markdown's indented blocks, which follow a blank line and lie deeper than any list that they are in."""
    margin, may_start = 0, True
    for index, line in enumerate(lines):
        if not line.strip():
            may_start = True
        elif may_start and _indent(line) >= margin + 4:
            yield index
        else:
            item = _ITEM.match(line.expandtabs(4))
            margin = item.end() if item else _indent(line) if may_start else margin
            may_start = False
