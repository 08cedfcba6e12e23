"""Importing gate's modules from one cached file.

A hook loads up to a hundred small modules, and finding and opening them costs more than its own work. Where
Python has not been able to write bytecode, it would also compile them all for every command.
"""

import marshal
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType

from gate.core.storage import cache

type _Entry = tuple[str, tuple[int, ...], bytes | memoryview]  # the source file, its stamp and its code


@contextmanager
def bundled_imports(purpose: str) -> Iterator[None]:
    """Use the bundle for imports in the block, and add those that it lacks. An entry lasts until its source changes."""
    key = sys.flags.optimize, list(sys.path), cache.file_stamp(__file__)
    name = f"modules-{purpose}-{cache.short_hash(':'.join(sys.path))}"
    sys.meta_path.insert(0, finder := _Finder(_unpacked(cache.load(name, key) or cache.Bulk(b"", []))))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
    if finder.changed:
        index = [(module, source, stamp, len(code)) for module, (source, stamp, code) in finder.entries.items()]
        cache.save(name, key, cache.Bulk(b"".join(code for *_, code in finder.entries.values()), index))


def _unpacked(stored: cache.Bulk) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    rest = memoryview(stored.data)
    for module, source, stamp, size in stored.rest:
        entries[module], rest = (source, stamp, rest[:size]), rest[size:]
    return entries


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, code: bytes | memoryview) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self._code)
        return code


class _Finder:
    def __init__(self, entries: dict[str, _Entry]) -> None:
        self.entries, self.changed = entries, False

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("gate."):
            return None
        entry = self.entries.get(name)
        if not (entry and cache.file_stamp(entry[0]) == entry[1]) and not (entry := self._read(name, path or ())):
            return None
        source, _, code = entry
        spec = ModuleSpec(name, _Loader(name, source, code), origin=source)
        spec.has_location, spec.cached = True, ""  # Or Python works out the path of a .pyc that it will not read.
        if source.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(source)]
        return spec

    def _read(self, name: str, path: Sequence[str]) -> _Entry | None:
        """Leave a namespace package, or a module that is not a plain source file, to Python."""
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and type(spec.loader) is SourceFileLoader):
            return None
        stamp = cache.file_stamp(spec.origin)
        self.entries[name] = spec.origin, stamp, marshal.dumps(spec.loader.get_code(name))
        self.changed = True
        return self.entries[name]
