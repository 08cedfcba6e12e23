"""The shortcut for plain chains, against tree-sitter-bash."""

from hypothesis import given
from hypothesis import strategies as st

from gate.core.shell.grammar import parse
from gate.core.shell.structure import structure
from gate.core.shell.syntax import Script


def flat(node):
    """Leave out nesting that means nothing: a program of one statement, or a pipeline within a pipeline."""
    children = []
    for child in map(flat, node.children):
        children += child.children if child.kind == node.kind == "pipeline" else [child]
    return children[0] if node.kind == "program" and len(children) == 1 else node._replace(children=tuple(children))


@given(st.lists(st.sampled_from([";", "\n", "&&", "||", "|"]), max_size=8))
def test_a_chain_has_the_same_tree(operators):
    script = Script()
    script.outline = ["c0", *(token for n, operator in enumerate(operators, 1) for token in (operator, f"c{n}"))]
    assert flat(structure(script)) == flat(parse(" ".join(script.outline) + "\n"))
