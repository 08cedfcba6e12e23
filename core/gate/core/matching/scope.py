"""Where a group of patterns can match at all, so that its pass is spared everywhere else."""

from collections.abc import Sequence
from functools import lru_cache

from gate.core.matching.database import load_database
from gate.core.matching.spans import to_bytes
from gate.core.storage.cache import short_hash
from gate.hookspecs import Pattern, Where


class Scope:
    def __init__(self, patterns: Sequence[Pattern], *, anywhere: bool = False) -> None:
        self.admits = lru_cache(1 << 16)(self._admits)
        self.anywhere = anywhere or any(not (pattern.where or pattern.paths) for pattern in patterns)
        self._places = {where for pattern in patterns if not pattern.paths for where in pattern.where}
        self._paths = tuple(sorted({pattern.paths for pattern in patterns if pattern.paths}))

    def _admits(self, where: Where, path: str | None) -> bool:
        """Whether a pattern might apply. This says yes too often rather than too seldom."""
        if where in self._places:
            return True
        if not (self._paths and path and where == "content"):
            return False
        database = load_database(f"paths-{short_hash(repr(self._paths))}", self._paths)
        hits: list[tuple[int, int]] = []
        database.scan(to_bytes(path), hits)
        return bool(hits or database.unfiltered) or not path.isascii()
