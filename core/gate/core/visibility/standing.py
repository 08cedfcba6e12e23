"""Whether a remote counts as public, and why."""

import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gate.core.visibility.address import Address
from gate.core.visibility.records import PIN, Map, Record

DAY = 24 * 60 * 60
PRIVATE_LASTS_DAYS = 7

type State = Literal["public", "mirrored", "unknown", "private"]
_PRECEDENCE: tuple[State, ...] = ("public", "mirrored", "unknown", "private")


class Standing(NamedTuple):
    state: State
    reason: str
    pinned: bool = False
    published: bool = False
    """Whether anyone can read all that it has. Counting as public is no proof of that, and nor is a mirror, which may
    carry only some branches."""

    @property
    def public(self) -> bool:
        return self.state != "private"


def standing_of(known: Map, address: Address) -> Standing:
    return _Judge(known).standing(address)


def overruled(known: Map, address: Address) -> str | None:
    """Return why a remote would be public if it were not pinned, where a forge has said so."""
    reports = (_Judge(known).of_report(record) for record in known.about(address) if record.source != PIN)
    return next((report.reason for report in reports if report.state in ("public", "mirrored")), None)


def is_within(when: int, seconds: int) -> bool:
    """Whether a time is recent. One far ahead comes from a wrong clock, and must not stay recent for good."""
    return abs(time.time() - when) < seconds


def date(when: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(when))


def _of_pin(pin: Record) -> Standing:
    state: State = "public" if pin.public else "private"
    return Standing(state, f"you pinned it as {state} on {date(pin.checked)}", pinned=True, published=pin.public)


class _Judge:
    """Follows mirrors from one remote. Any that is public ends the walk, so none needs a second visit."""

    def __init__(self, known: Map) -> None:
        self._known = known
        self._visited: set[Address] = set()

    def standing(self, address: Address) -> Standing:
        self._visited.add(address)
        records = self._known.about(address)
        pins = [record for record in records if record.source == PIN]
        standings = list(map(_of_pin, pins))
        for record in records:
            # An ssh URL can match two servers on one host, and a pin for one says nothing of the other.
            if record.source != PIN and not any(pin.addresses[0].reaches(record.addresses) for pin in pins):
                standings.append(self.of_report(record))
        if not standings:
            if address.transport == "local":
                return Standing("private", "it is a local path")
            return Standing("unknown", "no forge has reported it, and it is not pinned")
        strictest = min(standings, key=lambda standing: _PRECEDENCE.index(standing.state))
        return strictest._replace(published=all(standing.published for standing in standings))

    def of_report(self, record: Record) -> Standing:
        source = record.source
        if record.public:
            return Standing("public", f"{source} reported it public on {date(record.checked)}", published=True)
        if leak := next(self._public_mirrors(record), None):
            return Standing("mirrored", f"{source} reports a push mirror to {leak}")
        if not record.checked:
            return Standing("unknown", f"{source} has called it private, but its push mirrors could not be read")
        reason = f"{source} reported it private on {date(record.checked)}"
        if not is_within(record.checked, PRIVATE_LASTS_DAYS * DAY):
            return Standing("unknown", f"{reason}, and that lapses after {PRIVATE_LASTS_DAYS} days")
        return Standing("private", f"{reason}, with no public mirror")

    def _public_mirrors(self, record: Record) -> Iterator[str]:
        for mirror in record.mirrors:
            if mirror not in self._visited and (standing := self.standing(mirror)).public:
                yield f"{mirror.key}, which is {standing.state}: {standing.reason}"
