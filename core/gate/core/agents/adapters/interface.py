"""What each adapter module provides."""

from typing import Protocol

from gate.core.agents.messages import Json, Reply, Report


class Adapter(Protocol):
    def read(self, payload: Json) -> Report | None:
        """Return None for an event that gate has no use for."""

    def answer(self, report: Report, reply: Reply) -> Json:
        """Return what to print. Empty means nothing."""
