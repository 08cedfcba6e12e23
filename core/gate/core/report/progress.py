"""A progress bar for scans that turn out to be long."""

import sys
import time
from typing import NoReturn, Self

lazy from tqdm import tqdm

_SHOW_AFTER_SECONDS = 1


class Progress:
    """Shows nothing, and imports nothing, until a scan has kept a terminal waiting."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._show_at = time.monotonic() + _SHOW_AFTER_SECONDS if sys.stderr.isatty() else None
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, units: int) -> None:
        self._done += units
        if self._bar is not None:
            self._bar.update(units)
        elif self._show_at and time.monotonic() > self._show_at:
            layout = "gate: scanning {percentage:3.0f}%|{bar}| {n:,}/{total:,} [{remaining} left]"
            self._bar = tqdm(total=self._total, initial=self._done, leave=False, bar_format=layout)
