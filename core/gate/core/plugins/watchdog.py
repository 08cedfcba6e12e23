"""A time limit on a plugin's code, so that one that hangs is a failure with a name."""

from typing import TYPE_CHECKING, NoReturn

from gate.hookspecs import GateError

if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # The same functions, without the enums that `signal` takes a millisecond to build.


class _Overdue(BaseException):
    """Raised inside a plugin whose time is up. It is no `Exception`, so the plugin's own handlers let it by."""


class Watchdog:
    """Limits a `with` block, unless a limit is running already: an agent's, a server's or an outer plugin's."""

    __slots__ = ("_armed", "_seconds")

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        self._armed = self._seconds > 0 and not signal.getitimer(signal.ITIMER_REAL)[0] and _listen()
        if self._armed:
            signal.alarm(min(self._seconds, 1 << 24))

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._armed:
            signal.alarm(0)
            if kind is _Overdue:
                raise GateError(f"it gave no answer in {self._seconds} s. If it is only slow, raise plugin_timeout.")


def _listen() -> bool:
    try:
        if signal.getsignal(signal.SIGALRM) is not _ring:
            signal.signal(signal.SIGALRM, _ring)
    except ValueError:  # Only the main thread hears signals.
        return False
    return True


def _ring(*_: object) -> NoReturn:
    raise _Overdue
