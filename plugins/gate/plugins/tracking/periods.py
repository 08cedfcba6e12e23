"""Times as people type and read them."""

import re
import time
from argparse import ArgumentParser, ArgumentTypeError
from datetime import datetime

from gate.plugins.tracking.words import DAY, timestamp

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}


def add_options(parser: ArgumentParser) -> None:
    """Offer `--since` and `--until`. Each gives a `timestamp`, or nothing."""
    for name, text in (("--since", "30m, 12h, 7d, 2w, or a date such as 2026-03-01T09:00"), ("--until", "likewise")):
        parser.add_argument(name, metavar="WHEN", type=_moment, default="", help=text)


def within(stamp: str, since: str, until: str) -> bool:
    return stamp >= since and (not until or stamp < until)


def parse(text: str) -> str:
    """Return the `timestamp` for an ISO 8601 date or time, or nothing if it is none."""
    try:
        return timestamp(max(datetime.fromisoformat(text).timestamp(), 0))
    except ValueError, OverflowError:
        return ""


def local(stamp: str) -> str:
    try:
        return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M:%S}"
    except ValueError, OverflowError:
        return ""


def _moment(text: str) -> str:
    if ago := re.fullmatch(r"(\d+(?:\.\d+)?)([smhdw])", text.lower()):
        return timestamp(max(time.time() - float(ago[1]) * _SECONDS[ago[2]], 0))
    if text and not parse(text):
        raise ArgumentTypeError(f'"{text}" is neither an age, such as 7d, nor a date, such as 2026-03-01')
    return parse(text)
