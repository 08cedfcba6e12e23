"""Joining a hooks directory: gate's script takes each hook's place, and runs the hook that was there."""

import os
from collections.abc import Sequence
from itertools import count

from gate.core.install import marks, scripts
from gate.core.install.hooks import HOOKS, SERVER_HOOK, Setup
from gate.core.install.plan import Entry, Plan, files_under

# Where gate's script can be: as installed, or after the pre-commit framework or lefthook has moved it aside.
_SUFFIXES = ("", ".legacy", ".old")
_CLIENT_HOOKS = tuple(hook.name for hook in HOOKS)


def join(plan: Plan, directory: str, setup: Setup) -> None:
    directory = os.path.realpath(directory)
    for hook in HOOKS:
        if hook.name in setup.hooks:
            add(plan, directory, hook.name, scripts.chaining(hook.name, setup.program))
        else:
            _remove(plan, directory, hook.name)


def leave(plan: Plan, directory: str, hooks: Sequence[str] = _CLIENT_HOOKS) -> None:
    """Put back what was there before `join`."""
    directory = os.path.realpath(directory)
    for hook in hooks:
        _remove(plan, directory, hook)
    kept = directory + scripts.KEPT_SUFFIX
    for path in files_under(kept):
        if _is_neighbour(plan, directory, path):
            plan.write(path, None)
        elif plan.read(path):
            plan.notes.append(f"{path} is left where it is, because another hook has taken its old place.")
    plan.remove_if_empty(kept)


def add(plan: Plan, directory: str, hook: str, script: Entry) -> None:
    place, kept = os.path.join(directory, hook), _kept(directory, hook)
    if (entry := plan.read(place)) and entry.executable and marks.is_frameworks(entry.data):
        place += ".legacy"  # `pre-commit install` leaves this alone, and it gets the whole input.
    for other in _places(plan, directory, hook):
        _discard(plan, other)
    if _is_neighbour(plan, directory, kept):
        plan.write(kept, None)
    if found := plan.read(place):
        if plan.read(kept) not in (None, found):
            _set_aside(plan, kept, "another hook had replaced it")
        plan.move(place, kept)
        if b"lefthook" in found.data:
            plan.notes.append("lefthook rewrites its hooks when its config changes. Run gate install again after that.")
    plan.write(place, script)


def _remove(plan: Plan, directory: str, hook: str) -> None:
    places, kept = _places(plan, directory, hook), _kept(directory, hook)
    for place in places:
        _discard(plan, place)
    if plan.read(kept) and not _is_neighbour(plan, directory, kept):
        usual = os.path.join(directory, hook)
        if plan.read(kept) == plan.read(usual):  # Its manager has written it again.
            plan.write(kept, None)
        elif places or not plan.read(usual):
            plan.move(kept, places[0] if places else usual)


def _places(plan: Plan, directory: str, hook: str) -> list[str]:
    paths = (os.path.join(directory, hook + suffix) for suffix in _SUFFIXES)
    return [path for path in paths if marks.is_gates(plan.content(path))]


def _kept(directory: str, hook: str) -> str:
    return os.path.join(directory + scripts.KEPT_SUFFIX, hook)


def _is_neighbour(plan: Plan, directory: str, path: str) -> bool:
    """Whether this is a link that gate's script made, from beside a kept hook to one of its old neighbours."""
    entry, name = plan.read(path), os.path.basename(path)
    names = (*_CLIENT_HOOKS, SERVER_HOOK)
    targets = [f"../{os.path.basename(directory)}/{name}", *(f"./{hook}" for hook in names if name not in names)]
    return entry is not None and entry.link and os.fsdecode(entry.data) in targets


def _discard(plan: Plan, script: str) -> None:
    if marks.unseal(plan.content(script)) is None:
        _set_aside(plan, script, "it was gate's script, and has been edited")
    plan.write(script, None)


def _set_aside(plan: Plan, path: str, reason: str) -> None:
    free = next(name for number in count(1) if not plan.read(name := f"{path}.saved-{number}"))
    plan.move(path, free)
    plan.notes.append(f"{free} is kept but does not run: {reason}.")
