"""The catalogue's rules as patterns for the shared matcher. Loading Kingfisher takes seconds, so this is cached."""

import os
from importlib.util import find_spec

from gate.hookspecs import Host, Pattern

GROUP = "kingfisher"
_REACH = {"betterleaks.kubernetes-secret-yaml": 1200}  # from "kind: Secret" to a value


def patterns(host: Host) -> list[Pattern]:
    def build() -> list[tuple[str, str, str]]:
        from gate.plugins.secrets import kingfisher

        return kingfisher.expressions(host)

    rows = host.cached("patterns", version(), build)
    return [Pattern(rule, regex, (), paths, "", GROUP, _REACH.get(rule, 128)) for rule, regex, paths in rows]


def version() -> list[tuple[int, int]]:
    """Return a cache key that changes with the installed catalogue, and with what this plugin makes of it."""
    package = find_spec("kingfisher_sdk")
    files = (package and package.origin, os.path.join(os.path.dirname(__file__), "kingfisher.py"))
    return [(status.st_size, status.st_ctime_ns) for status in (os.stat(file) for file in files if file)]
