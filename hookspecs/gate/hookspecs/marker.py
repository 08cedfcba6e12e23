"""The decorator that marks a hook implementation."""

from collections.abc import Callable
from typing import overload


@overload
def hookimpl[F: Callable[..., object]](function: F, /) -> F: ...
@overload
def hookimpl[F: Callable[..., object]](*, specname: str | None = ..., optionalhook: bool = ...) -> Callable[[F], F]: ...
def hookimpl[F: Callable[..., object]](function: F | None = None, /, **options: object) -> F | Callable[[F], F]:
    """Mark a function as a hook implementation, exactly as `pluggy.HookimplMarker("gate")` does.

    Importing pluggy would cost each git hook a quarter of its time, so gate needs it only when a plugin has changed.
    """

    def mark(function: F) -> F:
        vars(function)["gate_impl"] = dict(options)
        return function

    return mark if function is None else mark(function)
