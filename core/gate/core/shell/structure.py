"""The tree of a script. Most lines are plain chains, for which loading tree-sitter would be the larger cost."""

from collections.abc import Sequence
from typing import NamedTuple

from gate.core.shell.syntax import Script
lazy from gate.core.shell.grammar import parse

# From the loosest to the tightest.
_LEVELS = (("program", (";", "\n")), ("list", ("&&", "||")), ("pipeline", ("|",)))
_JOINS = {token for _, tokens in _LEVELS for token in tokens}


class Node(NamedTuple):
    kind: str
    """A node type of tree-sitter-bash, `simple`, or `pattern` for words that are not run."""
    children: tuple[Node, ...] = ()
    number: int = 0
    """Which of the script's simple commands a `simple` or a `pattern` is."""


def structure(script: Script) -> Node | None:
    """Return a script's tree, or None if it is malformed."""
    if script.malformed:
        return None
    tokens = list(script.outline)
    while tokens[-1:] == ["\n"]:
        tokens.pop()
    if (
        len(tokens) % 2
        and _JOINS.issuperset(tokens[1::2])
        and all(it[1:].isdigit() and it[0] == "c" for it in tokens[::2])
    ):
        return _chain(tokens)
    return parse(" ".join(script.outline) + "\n")


def _chain(tokens: Sequence[str], level: int = 0) -> Node:
    """Build the tree of simple commands with one operator between each two."""
    if not tokens[1:]:
        return Node("simple", number=int(tokens[0][1:]))
    kind, operators = _LEVELS[level]
    children, start = [], 0
    for index, token in enumerate([*tokens, operators[0]]):
        if token in operators:
            children += [_chain(tokens[start:index], level + 1), Node(token)]
            start = index + 1
    kept = children[:-1] if kind == "list" else children[::2]
    return Node(kind, tuple(kept)) if kept[1:] else kept[0]
