"""Listing the simple commands that a line would run."""

import os
from collections.abc import Sequence

from gate.core.shell.builtins import DECLARATIONS, apply_builtin
from gate.core.shell.expansion import assignment, join
from gate.core.shell.flow import Flow
from gate.core.shell.launchers import Launch, launches
from gate.core.shell.lexer import Lexer
from gate.core.shell.outputs import output_of
from gate.core.shell.state import Outcome, Scope, State, certain
from gate.core.shell.syntax import MAX_CHARACTERS, MAX_DEPTH, Budget, Simple, TooComplexError, plain_text
from gate.core.text import encodable
from gate.hookspecs.commands import Command, Redirect, Word

_TEXT_FILTERS = ("cat", "grep", "egrep", "sed", "tr", "xargs")
_NOT_FILES = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/stdin", "/dev/tty")


def commands_of(line: str, cwd: str | None, budget: Budget | None = None) -> list[Command]:
    """Return a line's commands, in the order in which they would start, or raise `TooComplexError`."""
    if len(line) > MAX_CHARACTERS:
        raise TooComplexError
    line, reader, state = encodable(line), _Reader(budget or Budget()), State(cwd)
    if "\0" in line:  # Shells drop it, or stop at it.
        reader.opaque(Word(line), state, Scope())
    state = State.merge(*reader.code(Word(line.replace("\0", "")), state, Scope()))
    while reader.uncalled:  # The agent's shell may keep a function for a later line.
        reader.node(*reader.uncalled.pop(), state, Scope())
    return reader.commands


def commands_under(parent: Command, words: Sequence[Word], cwd: str | None, budget: Budget) -> list[Command]:
    """Return the commands that a program would run in turn: one word of shell, or several as an argv."""
    reader = _Reader(budget, parent.earlier)
    state = State(cwd, ran=parent.ran, succeeded=parent.succeeded).assign(parent.env, export=True)
    wrappers = (*parent.wrappers, parent.program)
    scope = Scope(parent.stdin, (), parent.captured, wrappers, parent.remote, 4 * len(wrappers))
    reader.launch(Launch(words) if words[1:] else Launch(code=words[0]), state, scope)
    return reader.commands[len(parent.earlier) :]


def _ends_in_a_name(path: Word) -> bool:
    """Whether a program is known although its directory is not, as in `$VENV/bin/python`."""
    directory, _, name = path.rpartition("/")
    return directory[:1] == "$" and " " not in directory and name.replace("-", "").replace(".", "").isalnum()


def _mark_exported(command: Command) -> None:
    """Without a program to run, `env` prints."""
    words = {"export": command.args, "env": command.args[:-1]}.get(command.program, ())
    for word in words:
        if word.startswith("$(") and all(it.program in _TEXT_FILTERS and not it.redirects for it in word.sources):
            for source in word.sources:
                source.exported = True


class _Reader(Flow):
    def __init__(self, budget: Budget, earlier: Sequence[Command] = ()) -> None:
        super().__init__(budget)
        self.commands += earlier
        self._written: dict[str, Word] = {}

    def code(self, code: Word, state: State, scope: Scope) -> Outcome:
        if not code.known:  # The rest is still read, with the unknown parts as they were typed.
            self.opaque(code, state, scope)
        self.budget.spend("characters", len(code))
        return self.script(Lexer(code, self.budget).script(), state, scope)

    def opaque(self, text: Word, state: State, scope: Scope) -> None:
        self._add(Command("", (), state.cwd, opaque=text, code=text), state, scope)

    def simple(self, simple: Simple, state: State, scope: Scope) -> Outcome:
        words, assigned, start = list(simple.words), state, len(self.commands)
        values: dict[str, Word] = {}
        while words and (pair := assignment(words[0])):
            values[pair[0]] = self.expander(assigned, scope).text(pair[1])
            assigned = assigned.assign(values)
            del words[0]
        expander = self.expander(state, scope)
        if words and plain_text(words[0]) in DECLARATIONS:
            pairs = ((word, assignment(word)) for word in words)
            argv = [join([Word(f"{it[0]}="), expander.text(it[1])]) if it else expander.text(w) for w, it in pairs]
        else:
            argv = expander.arguments(words)
        scope = self.redirect(simple, state, scope)
        if not argv:
            substitutes = len(self.commands) > start
            self._add(Command("", (), state.cwd, env={**state.environment(), **values}), state, scope)
            return (assigned, assigned) if substitutes or simple.redirects else certain(assigned)
        if not values:
            return self._run(argv, state, scope)
        ok, failed = self._run(argv, state.assign(values, export=True), scope)
        kept = {"variables": state.variables, "exported": state.exported}
        return ok._replace(**kept), failed._replace(**kept)  # type: ignore[arg-type]

    def redirect(self, simple: Simple, state: State, scope: Scope) -> Scope:
        for descriptor, operator, raw in simple.redirects:
            expander = self.expander(state, scope)
            if operator.startswith("<<"):
                scope = scope._replace(stdin=expander.text(raw))
                continue
            for target in expander.arguments([raw]):
                if operator.endswith("&") and (target.isdigit() or target == "-"):
                    continue
                if target not in _NOT_FILES:
                    path = Command("", (), state.cwd, remote=scope.remote).path(target)
                    scope = scope._replace(redirects=(*scope.redirects, Redirect(">" in operator, target, path)))
                    if operator == "<":
                        scope = scope._replace(stdin=self._written.get(path or "", Word.unknown("", target.sources)))
                if ">" in operator and descriptor in ("", "1"):
                    scope = scope._replace(captured=target == "/dev/null" or target not in _NOT_FILES)
        return scope

    def launch(self, launch: Launch, state: State, scope: Scope) -> Outcome:
        inner = state.assign(launch.env, export=True)
        if launch.cwd is not None:
            inner = inner._replace(cwd=Command("", (), state.cwd).path(launch.cwd))
        if launch.remote:
            inner, scope = State(None), scope._replace(remote=True)
        if launch.code is None:
            outcome = self._run(launch.argv, inner, scope, functions=False)
        elif launch.same_shell or launch.later:
            outcome = self.code(launch.code, inner, scope)
        else:
            child = inner._replace(variables=inner.environment(), arguments=tuple(launch.argv) or None)
            outcome = self.code(launch.code, child, scope._replace(stdin=None) if launch.code is scope.stdin else scope)
        return outcome if launch.same_shell else (state, state)

    def _run(self, argv: Sequence[Word], state: State, scope: Scope, *, functions: bool = True) -> Outcome:
        if scope.depth > MAX_DEPTH:
            raise TooComplexError
        name, *args = argv
        if functions and (body := self.functions.get(name)):
            self.uncalled = [other for other in self.uncalled if other is not body]
            called = State.merge(*self.node(*body, state._replace(arguments=tuple(argv)), scope))
            return (state.merge(called),) * 2  # It may have returned early, and its variables may be local.
        if name.glob or not (name.known or _ends_in_a_name(name)):
            self.opaque(join(argv, " "), state, scope)
        command = Command(os.path.basename(name).lower().removesuffix(".exe"), args, state.cwd, name=name)
        if "/" in name:
            command.script = next(iter(command.paths(name)), None)
            command.program = os.path.basename(command.script or name) if name.glob else command.program
        self._add(command, state, scope)
        _mark_exported(command)
        state = state._replace(ran=state.ran | {command})
        ok, failed = apply_builtin(command, state)
        inside = scope._replace(wrappers=(*scope.wrappers, command.program), depth=scope.depth + 1)
        for launch in launches(command):
            command.wraps = True
            ok, failed = self.launch(launch, state, inside)
        return ok._replace(succeeded=ok.succeeded | {command}), failed

    def _add(self, command: Command, state: State, scope: Scope) -> None:
        self.budget.spend("commands")
        command.env = command.env or state.environment()
        command.stdin, command.redirects, command.captured = scope.stdin, scope.redirects, scope.captured
        command.wrappers, command.remote, command.written = scope.wrappers, scope.remote, self._written
        command.earlier, command.ran, command.succeeded = tuple(self.commands), state.ran, state.succeeded
        self.commands.append(command)
        paths = [redirect.path for redirect in scope.redirects if redirect.writes]
        for path in filter(None, [*paths, *(map(command.path, command.args) if command.program == "tee" else ())]):
            content = output_of(command, [*(command.stdin.sources if command.stdin is not None else ()), command])
            before = [self._written[path]] if path in self._written else []  # It may be appending.
            self._written = {**self._written, path: join([*before, content], "\n")}
