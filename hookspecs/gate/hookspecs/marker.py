"""The decorator that marks a hook implementation."""

from collections.abc import Callable
from typing import TypeVar, overload

_F = TypeVar("_F", bound=Callable[..., object])


@overload
def hookimpl(function: _F, /) -> _F: ...
@overload
def hookimpl(*, specname: str | None = ..., optionalhook: bool = ...) -> Callable[[_F], _F]: ...
def hookimpl(function: _F | None = None, /, **options: object) -> _F | Callable[[_F], _F]:
    """Mark a function as a hook implementation, exactly as `pluggy.HookimplMarker("gate")` does.

    Importing pluggy would cost each git hook a quarter of its time, so gate needs it only when a plugin has changed.
    """

    def mark(function: _F) -> _F:
        vars(function)["gate_impl"] = dict(options)
        return function

    return mark if function is None else mark(function)
