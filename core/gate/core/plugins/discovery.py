"""Finding installed plugins through entry points, and remembering the answer until an installation changes."""

import sys
from typing import Any
lazy from importlib.metadata import entry_points

import gate.hookspecs.about
from gate.core.plugins.manifest import EntryPoint, Manifest
from gate.core.storage import cache
lazy from gate.core.plugins.validation import read_manifest


class Installed:
    """The entry points in group `gate`, and the manifests read so far."""

    def __init__(self) -> None:
        # Installing, upgrading or removing a package adds or removes an entry in a directory on the path.
        self._key = [(path, cache.file_stamp(path)) for path in (*sys.path, gate.hookspecs.about.__file__)]
        self._name = f"plugins-{cache.short_hash(':'.join(sys.path))}"
        stored = cache.load(self._name, self._key)
        self._rows: list[tuple[str, str, str, str]] = stored[0] if stored else _entry_points()
        self._manifests: dict[str, Any] = stored[1] if stored else {}
        self.entry_points = [EntryPoint(*row) for row in self._rows]

    def manifest(self, entry_point: EntryPoint) -> Manifest:
        """Describe a plugin. It is imported only if it is new or its files have changed."""
        if plain := self._manifests.get(entry_point.value):
            manifest = Manifest.from_plain(plain)
            if all(cache.file_stamp(path) == stamp for path, stamp in manifest.stamps.items()):
                return manifest
        manifest = read_manifest(entry_point)
        self._manifests[entry_point.value] = manifest.to_plain()
        cache.save(self._name, self._key, (self._rows, self._manifests))
        return manifest


def _entry_points() -> list[tuple[str, str, str, str]]:
    return sorted(
        (entry.name, entry.value, entry.dist.name if entry.dist else "", entry.dist.version if entry.dist else "")
        for entry in entry_points(group="gate")
    )
