"""What a person says of a remote. It outranks the forges, and never lapses."""

import time

from gate.core.visibility.address import Address
from gate.core.visibility.records import PIN, Map, Record


def set_pin(address: Address, public: bool | None) -> bool:
    """Pin a remote, or with None unpin it, and return whether it was pinned before, under any spelling."""
    with Map().update() as contents:
        replaced = [each for each in contents.records if each.source == PIN and address.reaches(each.addresses)]
        if public is not None and len(replaced) > 1:  # An ssh URL, and two servers on its host.
            replaced = [each for each in replaced if each.key == address.key]
        contents.records[:] = [each for each in contents.records if each not in replaced]
        if public is not None:
            # A web port that an earlier spelling gave is kept, so that the new pin covers all that the old one did.
            addresses = dict.fromkeys((*(each for pin in replaced for each in pin.addresses), address))
            contents.records.append(Record(PIN, tuple(addresses), public, checked=int(time.time())))
    return bool(replaced)
