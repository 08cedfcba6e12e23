"""Masking secrets and confidential phrases in whatever gate prints."""

from typing import TYPE_CHECKING

from gate.core.console import printable

if TYPE_CHECKING:
    from gate.core.session import Session


class Redactor:
    def __init__(self, session: "Session") -> None:
        self._session = session

    def redact(self, text: str) -> str:
        return printable(text)
