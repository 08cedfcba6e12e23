"""What a shell knows at one point of a line."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from gate.hookspecs.commands import Command, Redirect, Word

# The hook and the agent's shell agree on these. Any other variable may have been set since the agent started.
_INHERITED = {"HOME", "TMPDIR", "USER", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}


class State(NamedTuple):
    cwd: str | None
    variables: Mapping[str, Word | None] = {}
    """What the line has set or, with None, unset."""
    exported: frozenset[str] = frozenset()
    arguments: tuple[Word, ...] | None = None
    """`$0`, `$1` and so on."""
    directories: tuple[str | None, ...] = ()
    """The stack of `pushd`."""
    ran: frozenset[Command] = frozenset()
    succeeded: frozenset[Command] = frozenset()
    reachable: bool = True
    """False after `exit`, and for the failure of what cannot fail."""

    def lookup(self, name: str) -> Word | None:
        """Return a parameter's value, or None if it cannot be known."""
        if name in self.variables:
            value = self.variables[name]
            return Word() if value is None else value
        if name.isdigit() and self.arguments is not None:
            if len(name) < 10 and not any(word.splits for word in self.arguments):
                return self.arguments[int(name)] if int(name) < len(self.arguments) else Word()
            return None
        inherited = self.cwd if name == "PWD" else os.environ.get(name) if name in _INHERITED else None
        return None if inherited is None else Word(inherited)

    def assign(self, values: Mapping[str, Word | None], *, export: bool = False) -> State:
        exported = self.exported.union(name for name in values if export or name in os.environ)
        return self._replace(variables={**self.variables, **values}, exported=exported)

    def environment(self) -> dict[str, Word | None]:
        return {name: self.variables[name] for name in self.exported if name in self.variables}

    def after_child(self, child: State) -> State:
        """Return the state once a subshell has ended in another. Only what it ran lasts."""
        return self._replace(ran=child.ran, succeeded=child.succeeded) if child.reachable else self

    def merge(self, other: State) -> State:
        """Return what holds whichever of two ways the line went."""
        if self is other or not (self.reachable and other.reachable):
            return self if self.reachable else other
        variables = self.variables
        if variables is not other.variables:
            variables = {name: self._either(other, name) for name in {*variables, *other.variables}}
        return State(
            self.cwd if self.cwd == other.cwd else None,
            variables,
            self.exported | other.exported,
            self.arguments if self.arguments == other.arguments else None,
            self.directories if self.directories == other.directories else (),
            self.ran & other.ran,
            self.succeeded & other.succeeded,
        )

    def _either(self, other: State, name: str) -> Word | None:
        unset = Word.unknown(f"${name}")
        ours, theirs = self.variables.get(name, unset), other.variables.get(name, unset)
        if ours is theirs or (ours and theirs and ours == theirs and ours.known and theirs.known):
            return ours
        values = [value for value in (ours, theirs) if value]
        sources = dict.fromkeys(source for value in values for source in value.sources)
        return Word.unknown(" ".join(dict.fromkeys(values))[:1000], list(sources))


type Outcome = tuple[State, State]
"""The state if something succeeds, and the state if it fails."""


def certain(state: State) -> Outcome:
    return state, state._replace(reachable=False)


class Scope(NamedTuple):
    """What a command inherits from those around it."""

    stdin: Word | None = None
    redirects: tuple[Redirect, ...] = ()
    captured: bool = False
    wrappers: tuple[str, ...] = ()
    remote: bool = False
    depth: int = 0
