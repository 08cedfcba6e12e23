"""The built-in rules as patterns for the shared matcher. Loading Kingfisher takes seconds, so this is cached."""

import os
from importlib.util import find_spec

from gate.hookspecs import Host, Pattern
lazy from gate.plugins.secrets import kingfisher
lazy from gate.plugins.secrets.generic.shapes import SHAPES, prefilter

GROUP = "secrets"
GENERIC = "generic/"
"""What the id of a pattern of our own starts with. Its shape follows."""
_REACH = {"betterleaks.kubernetes-secret-yaml": 1200}  # from "kind: Secret" to a value


def patterns(host: Host) -> list[Pattern]:
    def build() -> list[tuple[str, str, str, str]]:
        own = [(GENERIC + shape, regex, "", prefilter(shape, regex)) for shape, regex in SHAPES]
        return [*((*row, kingfisher.prefilter(row[1])) for row in kingfisher.expressions(host)), *own]

    rows = host.cached("patterns", (version(), stamp("generic/shapes.py")), build)
    return [Pattern(rule, regex, (), paths, quick, GROUP, _REACH.get(rule, 128)) for rule, regex, paths, quick in rows]


def version() -> list[tuple[int, int]]:
    """Return a cache key that changes with the installed catalogue, and with what this plugin makes of it."""
    package = find_spec("kingfisher_sdk")
    return [stamp(file) for file in (package and package.origin, "kingfisher.py") if file]


def stamp(file: str) -> tuple[int, int]:
    """Return what changes when a file does. A relative path starts from this package."""
    status = os.stat(os.path.join(os.path.dirname(__file__), file))
    return status.st_size, status.st_ctime_ns
