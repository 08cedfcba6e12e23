"""Where the log says that agents have worked."""

import os
import re
from collections.abc import Iterable
from itertools import islice

from gate.plugins.tracking.inventory.layout import Repository, repository_around
from gate.plugins.tracking.log.reading import Log, Query
from gate.plugins.tracking.log.records import Record

MOST_RECORDS = 5000
# In the log a line break is `\n`, so a command may follow an "n".
_START = r"(?:(?<![\w-])|(?<=\\n))"
_WORD = r"""(?:'[^']*'|"[^"]*"|[^\s;&|()\\]+)"""
GIT = rf"{_START}git(?: +-[Cc] +{_WORD}| +--\S+){{0,20}} +(?=[a-z])"
"""A run of git, up to its subcommand."""
_STEP = re.compile(rf"{_START}cd +({_WORD})|{GIT}")
_ELSEWHERE = re.compile(rf" -C +({_WORD})")


def recent(log: Log, query: Query) -> list[Record]:
    return list(islice(log.decisions(query), MOST_RECORDS))


def repositories_of(records: Iterable[Record]) -> list[Repository]:
    """Return the repositories in which some calls were made, in the order of the calls."""
    places = dict.fromkeys(place for record in records for place in places_of(record))
    return list(dict.fromkeys(filter(None, map(repository_around, places))))


def places_of(record: Record) -> list[str]:
    """Return the files of a call, or the directories that it ran git in as far as `cd` and `-C` tell, or its own."""
    here, places = record["directory"], list(record["paths"])
    for step in _STEP.finditer(record["command"]):
        if step[1]:
            here = _moved(here, [step[1]])
        else:
            places.append(_moved(here, _ELSEWHERE.findall(step[0])))
    return places or [here]


def _moved(directory: str, words: list[str]) -> str:
    return os.path.normpath(os.path.join(directory, *(os.path.expanduser(word.strip("'\"")) for word in words)))
