"""Following a script's structure: what runs after what, and in which state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from gate.core.shell.expansion import Expander
from gate.core.shell.outputs import output_of
from gate.core.shell.state import Outcome, Scope, State
from gate.core.shell.structure import Node, structure
from gate.core.shell.syntax import MAX_DEPTH, Budget, Script, Simple, TooComplexError, plain_text
from gate.hookspecs.commands import Command, Word

_MAX_UNROLLED = 24


class Flow(ABC):
    """Walks every way through a script. Where ways meet, what they disagree on becomes unknown."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.commands: list[Command] = []
        self.functions: dict[str, tuple[Node, Script]] = {}
        self.uncalled: list[tuple[Node, Script]] = []

    @abstractmethod
    def simple(self, simple: Simple, state: State, scope: Scope) -> Outcome: ...

    @abstractmethod
    def redirect(self, simple: Simple, state: State, scope: Scope) -> Scope: ...

    @abstractmethod
    def opaque(self, text: Word, state: State, scope: Scope) -> None: ...

    def script(self, script: Script, state: State, scope: Scope) -> Outcome:
        if tree := structure(script):
            return self.node(tree, script, state, scope)
        self.opaque(Word(script.source), state, scope)
        for simple in script.simples:  # What comes before the fault still runs.
            state = state.merge(State.merge(*self.simple(simple, state, scope)))
        return state, state

    def node(self, node: Node, script: Script, state: State, scope: Scope) -> Outcome:
        if scope.depth > MAX_DEPTH:
            raise TooComplexError
        scope = scope._replace(depth=scope.depth + 1)
        if node.kind == "simple":
            return self.simple(script.simples[node.number], state, scope)
        return _STEPS.get(node.kind, Flow._sequence)(self, node.children, script, state, scope)

    def expander(self, state: State, scope: Scope) -> Expander:
        def run(script: Script) -> Word:
            start = len(self.commands)
            self.script(script, state, scope._replace(captured=True, redirects=()))
            return self._output(start, script.simples[0] if len(script.simples) == 1 else None)

        return Expander(state, self.budget, run, lambda text: self.opaque(text, state, scope))

    def _output(self, start: int, only: Simple | None) -> Word:
        """Return what the commands from `start` on print. That can be known if they come from one simple command."""
        sources = self.commands[start:]
        if only and sources and all("<" in operator or number == "2" for number, operator, _ in only.redirects):
            return output_of(sources[-1], sources)
        return Word.unknown("", sources)

    def _sequence(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        outcome = state, state
        for index, node in enumerate(nodes):
            if node.kind != "&":
                state = State.merge(*outcome)
                outcome = self.node(node, script, state, scope)
            elif index:
                outcome = state, state
        return outcome

    def _list(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        ok, failed = self.node(nodes[0], script, state, scope)
        for operator, node in zip(nodes[1::2], nodes[2::2], strict=True):
            start = ok if operator.kind == "&&" else failed._replace(ran=failed.succeeded)
            then_ok, then_failed = self.node(node, script, start, scope)
            ok = then_ok if operator.kind == "&&" else ok.merge(then_ok)
            failed = failed.merge(then_failed) if operator.kind == "&&" else then_failed
        return ok, failed

    def _pipeline(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        start, stdin, ran = len(self.commands), scope.stdin, state.ran
        for index, node in enumerate(nodes, 1):
            stage = scope._replace(stdin=stdin, captured=scope.captured or index < len(nodes))
            ran |= State.merge(*self.node(node, script, state, stage)).ran
            stdin = self._output(start, script.simples[node.number] if node.kind == "simple" else None)
        state = state._replace(ran=ran)
        return state, state

    def _subshell(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        ok, _ = self._sequence(nodes, script, state, scope)
        exits = any(command.name == "exit" for command in self.commands)
        return state if exits else state.after_child(ok), state

    def _negation(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        ok, failed = self._sequence(nodes, script, state, scope)
        return failed, ok

    def _if(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        clauses = [node for node in nodes if node.kind in ("elif_clause", "else_clause")]
        ends: list[State] = []
        for parts in (nodes[: len(nodes) - len(clauses)], *(clause.children for clause in clauses)):
            if Node("then") in parts:
                then = parts.index(Node("then"))
                ok, state = self._sequence(parts[:then], script, state, scope)
                ends += self._sequence(parts[then + 1 :], script, ok, scope)
            else:
                state = State.merge(*self._sequence(parts, script, state, scope))
        for end in ends:
            state = state.merge(end)
        return state, state

    def _while(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        for _ in range(2):  # The second round starts from whatever the first may have changed.
            for node in nodes:
                state = state.merge(State.merge(*self._sequence([node], script, state, scope)))
        return state, state

    def _for(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        variable, *words = script.simples[nodes[0].number].words or [[]]
        name = plain_text(variable) or ""
        items = self.expander(state, scope).arguments(words[1:] if name != "((" else words)
        if not (0 < len(items) <= _MAX_UNROLLED and all(item.known for item in items)):
            some = Word.unknown(" ".join(items)[:1000], [source for item in items for source in item.sources])
            some.loose = not items or any(item.known or item.loose or item.splits or item.prefix for item in items)
            items = [some] * 2
        for item in items:
            inside = state.assign({name: item})
            self.simple(Simple(), inside, scope)  # Stands for the assignment, which may be to PATH.
            state = state.merge(State.merge(*self._sequence(nodes[1:], script, inside, scope)))
        return state, state

    def _case(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        for node in nodes:
            if node.kind == "pattern":
                self.expander(state, scope).arguments(script.simples[node.number].words)
            else:
                state = state.merge(State.merge(*self._sequence([node], script, state, scope)))
        return state, state

    def _case_item(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        self._case([node for node in nodes if node.kind == "pattern"], script, state, scope)
        return self._sequence([node for node in nodes if node.kind != "pattern"], script, state, scope)

    def _function(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        name = "".join(part.text for word in script.simples[nodes[0].number].words for part in word)
        body = Node("redirected_statement", tuple(nodes[1:])), script
        self.functions[name] = body
        self.uncalled.append(body)
        self.opaque(Word(), state, scope)
        return state, state

    def _redirected(self, nodes: Sequence[Node], script: Script, state: State, scope: Scope) -> Outcome:
        for node in nodes[1:]:
            scope = self.redirect(script.simples[node.number], state, scope)
        return self.node(nodes[0], script, state, scope)


_STEPS: dict[str, Callable[[Flow, Sequence[Node], Script, State, Scope], Outcome]] = {
    "list": Flow._list,
    "pipeline": Flow._pipeline,
    "subshell": Flow._subshell,
    "negated_command": Flow._negation,
    "if_statement": Flow._if,
    "while_statement": Flow._while,
    "for_statement": Flow._for,
    "case_statement": Flow._case,
    "case_item": Flow._case_item,
    "function_definition": Flow._function,
    "redirected_statement": Flow._redirected,
}
