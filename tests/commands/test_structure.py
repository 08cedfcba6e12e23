"""The shortcut for plain chains, against tree-sitter-bash."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from gate.core.shell.grammar import parse
from gate.core.shell.structure import structure
from gate.core.shell.syntax import Script

OPERATORS = [";", "\n", "&&", "||", "|"]


def assert_same_tree(operators):
    script = Script()
    script.outline = ["c0", *(token for n, operator in enumerate(operators, 1) for token in (operator, f"c{n}"))]
    program = parse(" ".join(script.outline) + "\n")
    assert structure(script) == (program if program.children[1:] else program.children[0]), operators


def test_every_short_chain_has_the_same_tree():
    for size in range(7):
        for operators in product(OPERATORS, repeat=size):
            assert_same_tree(operators)


@given(st.lists(st.sampled_from(OPERATORS), min_size=7, max_size=20))
def test_a_longer_chain_has_the_same_tree(operators):
    assert_same_tree(operators)
