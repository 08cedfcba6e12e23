"""Registering a plugin with pluggy, to learn its hooks and check them against the specs."""

import inspect
import sys
from contextlib import redirect_stdout

import pluggy

from gate.core.console import suggest
from gate.core.plugins.manifest import EntryPoint, Manifest
from gate.core.plugins.results import checked_about
from gate.core.storage.cache import file_stamp
from gate.hookspecs import About, GateError
from gate.hookspecs.hooks import Hooks

_SPECS = {name: spec for name, spec in vars(Hooks).items() if hasattr(spec, "gate_spec")}


def read_manifest(entry_point: EntryPoint) -> Manifest:
    """Import a plugin and describe it, or raise with what its author must change."""
    with redirect_stdout(sys.stderr):
        plugin = entry_point.load()
    manager = pluggy.PluginManager("gate")
    manager.register(plugin, entry_point.name)  # Before the specs, so that the messages below come first.
    hooks: dict[str, list[tuple[str, tuple[str, ...]]]] = {}
    files = {getattr(plugin, "__file__", None)}
    # Only these are looked at, because reading any other attribute could set off a lazy import.
    marked = [name for name in dir(plugin) if manager.parse_hookimpl_opts(plugin, name) is not None]
    for caller in manager.get_hookcallers(plugin) or ():
        for implementation in caller.get_hookimpls():
            if caller.name in _SPECS or not implementation.optionalhook:
                _check(caller.name, implementation)
                attribute = next(name for name in marked if getattr(plugin, name) == implementation.function)
                hooks.setdefault(caller.name, []).append((attribute, implementation.argnames))
                files.add(inspect.getsourcefile(inspect.unwrap(implementation.function)))
    manager.add_hookspecs(Hooks)
    manager.check_pending()
    for name in _SPECS.keys() - hooks.keys() - set(marked):
        if inspect.isroutine(getattr(plugin, name, None)):
            raise GateError(f"{name} would never be called. Mark it with @hookimpl.")
    if not hooks.keys() - {"describe_plugin"}:
        raise GateError("it implements no hook that checks anything. Mark each with @hookimpl, from gate.hookspecs.")
    about = checked_about(next(iter(manager.hook.describe_plugin()), About()))
    # What it says about itself may come from any of its modules.
    own = [module for name, module in list(sys.modules.items()) if name.startswith(f"{entry_point.module}.")]
    files.update(getattr(module, "__file__", None) for module in own)
    return Manifest(about, hooks, {path: file_stamp(path) for path in files if path})


def _check(hook: str, implementation: pluggy.HookImpl) -> None:
    if hook not in _SPECS:
        raise GateError(f'there is no hook "{hook}". {suggest(hook, _SPECS)}')
    if implementation.wrapper or implementation.hookwrapper:
        raise GateError(f"{hook} is a hook wrapper, which could erase other plugins' results. Make it a plain hook.")
    offered = list(inspect.signature(_SPECS[hook]).parameters)[1:]
    for argument in implementation.argnames:
        if argument not in offered:
            raise GateError(f'{hook} has no argument "{argument}". {suggest(argument, offered)}')
    for argument in implementation.kwargnames:
        if argument in offered:
            raise GateError(f'"{argument}" of {hook} has a default, so it would never be passed. Remove the default.')
