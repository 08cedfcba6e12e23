"""The shortcut for plain chains, against tree-sitter-bash."""

from itertools import product

from gate.core.shell.grammar import parse
from gate.core.shell.structure import structure
from gate.core.shell.syntax import Script


def test_every_short_chain_has_the_same_tree():
    for operators in (each for size in range(7) for each in product([";", "\n", "&&", "||", "|"], repeat=size)):
        script = Script()
        script.outline = ["c0", *(token for n, operator in enumerate(operators, 1) for token in (operator, f"c{n}"))]
        program = parse(" ".join(script.outline) + "\n")
        assert structure(script) == (program if program.children[1:] else program.children[0]), operators
