"""A plugin is imported on every commit, push or command, so that must be quick. It keeps to the public API."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from gate.testing.tester import PluginTester

_MOST_STANDARD_MODULES = 30  # dataclasses and pathlib fit, and urllib.request or asyncio do not.
_ADVICE = "Make it a `lazy import`."


def breaches(plugin: PluginTester) -> Iterator[str]:
    facts = plugin.probe("imports")
    package: str = facts["package"]
    added = [name.partition(".")[0] for name in facts["modules"] if not _within(name, package, "gate")]
    if outside := sorted({name for name in added if name not in sys.stdlib_module_names and name[0] != "_"}):
        yield f"Importing it imports {', '.join(outside)}. {_ADVICE}"
    elif len(added) > _MOST_STANDARD_MODULES:
        names = ", ".join(sorted({name for name in added if name[0] != "_"}))
        yield f"Importing it imports {len(added)} more modules, of {_MOST_STANDARD_MODULES} at most: {names}. {_ADVICE}"
    for source in map(Path, facts["sources"]):
        for path in sorted(source.rglob("*.py")) if source.is_dir() else [source]:
            for name in _imported(path):
                if _within(name, "gate") and not _within(name, package, "gate.hookspecs", "gate.testing"):
                    yield f"{path.name} imports {name}, which may change in any release. Use gate.hookspecs."


def _within(module: str, *packages: str) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def _imported(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
