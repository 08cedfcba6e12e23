"""What `check_health` answers. Import it from here: `gate.hookspecs` leaves it out, to spare the git hooks its cost."""

from typing import Literal, NamedTuple

type State = Literal["ok", "skipped", "warning", "failed"]


class Check(NamedTuple):
    """One line of `gate doctor`."""

    state: State
    """`failed` if something gets through that should not, or nothing does. Only that changes the exit status."""
    message: str
    fix: str = ""
    """The next step, for any state but `ok`."""
