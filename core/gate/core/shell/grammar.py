"""The structure of a script, from tree-sitter-bash."""

import re
import sys
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from itertools import groupby

import tree_sitter

from gate.core.shell.structure import Node
from gate.core.shell.syntax import MAX_DEPTH, TooComplexError

_LEAVES = {
    **dict.fromkeys(("command", "file_redirect"), "simple"),
    **dict.fromkeys(("word", "variable_name", "extglob_pattern"), "pattern"),
}
_CHAINS = ("list", "pipeline")
# After a long pipeline the grammar can miss a line break, so each command that ends a line is given a `;`.
_ENDS_A_LINE = r"(?<!case )(?<!function )c\d+(?= ?\n)"
_KEPT_TOKENS = {"&&", "||", "&", "then"}


@lru_cache(maxsize=1024)
def parse(outline: str) -> Node | None:
    """Return the tree of an outline, or None if it is malformed."""
    root = _parser().parse(re.sub(_ENDS_A_LINE, r"\g<0> ;", outline).encode()).root_node
    try:
        return None if root.has_error else _convert(root, 0)
    except ValueError:  # A reserved word out of place has been taken for a command.
        return None


def _convert(node: tree_sitter.Node, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise TooComplexError
    if node.type in _LEAVES:
        return Node(_LEAVES[node.type], number=int((node.text or b"").lstrip(b">").removeprefix(b"c")))
    children = node.children
    while node.type == "list" and children[0].type == "list":
        children = children[0].children + children[1:]
    kept = (child for child in children if child.is_named or child.type in _KEPT_TOKENS)
    converted = tuple(_convert(child, depth + 1) for child in kept)
    if node.type in _CHAINS:
        return _regrouped(converted)
    return _redirected(*converted) if node.type == "redirected_statement" else Node(node.type, converted)


def _regrouped(nodes: tuple[Node, ...]) -> Node:
    """Bind `|` tighter than `&&` and `||`. The grammar reads `a | b | c && d` as a pipe from `a` to all the rest."""
    runs = (tuple(run) for _, run in groupby(_links(nodes), lambda node: node.kind in ("&&", "||")))
    parts = tuple(Node("pipeline", run) if run[1:] else run[0] for run in runs)
    return Node("list", parts) if parts[1:] else parts[0]


def _links(nodes: tuple[Node, ...]) -> list[Node]:
    return [*(_links(node.children) if node.kind in _CHAINS else [node]) for node in nodes]


def _redirected(body: Node, *redirects: Node) -> Node:
    """Give a redirect to the command that it follows. The grammar gives it to the whole list or pipeline."""
    if body.kind in ("list", "pipeline", "negated_command"):
        return Node(body.kind, (*body.children[:-1], _redirected(body.children[-1], *redirects)))
    return Node("redirected_statement", (body, *redirects))


@cache
def _parser() -> tree_sitter.Parser:
    # The package's __init__ imports importlib.resources, a fifth of a hook's time, for a query that gate never uses.
    package = "tree_sitter_bash"
    if stand_in := package not in sys.modules and find_spec(package):
        sys.modules[package] = module_from_spec(stand_in)
    try:
        return tree_sitter.Parser(tree_sitter.Language(import_module(f"{package}._binding").language()))
    finally:
        if stand_in:
            del sys.modules[package]
