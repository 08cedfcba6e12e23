"""Sharing work between processors."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

_MOST_PROCESSES = 8
_SHARES_EACH = 8

_inherited: list[Callable[[Any], Any]] = []


def spread[T, R](function: Callable[[T], R], items: Sequence[T], worth_forking: int) -> list[R]:
    """Map a function over items, in order. Workers are forked, so only items and results need to be picklable."""
    count = min(os.cpu_count() or 1, _MOST_PROCESSES)
    if count < 2 or len(items) < worth_forking:
        return list(map(function, items))
    with ProcessPoolExecutor(count, get_context("fork"), _inherited.append, (function,)) as pool:
        return list(pool.map(_apply, items, chunksize=len(items) // (count * _SHARES_EACH) + 1))


def _apply(item: Any) -> Any:
    return _inherited[-1](item)
