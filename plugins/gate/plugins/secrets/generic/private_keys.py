"""Private keys, however their lines are quoted, escaped or joined."""

import re
from collections.abc import Iterator

from gate.hookspecs import Finding, Match
from gate.plugins.secrets.generic.randomness import is_random
from gate.plugins.secrets.reporting import secret_finding

_LONGEST_PREAMBLE = 240  # Proc-Type, DEK-Info, Version and Comment lines
_LONGEST_GAP = 80  # a closing quote, a plus sign, indentation and an opening quote
_SHORTEST_LINE = 30
_SHORTEST_KEY = 60
_SHORTEST_LONG_KEY = 180
"""A key that starts with MII declares hundreds of bytes. A manual shows a line or two of it."""


def confirm(shape: str, match: Match) -> Iterator[Finding]:
    if shape == "der" and "PRIVATE KEY" in match.before[-_LONGEST_PREAMBLE:]:
        return
    lines = _encoded_lines(match.text + match.after if shape == "der" else match.value)
    body = "".join(lines)
    shortest = _SHORTEST_LONG_KEY if body.startswith("MII") else _SHORTEST_LINE if shape == "putty" else _SHORTEST_KEY
    if len(body) < shortest or not is_random(body[-120:]):
        return
    previous = match.change.previous_text if match.change else ""
    if not all(line in previous for line in lines):
        yield secret_finding(match, "private-key", "A private key.", body)


def _encoded_lines(text: str) -> list[str]:
    """Return the first stretch of base64 lines."""
    text = re.sub(r"\\+[nrt]|&#x?\w+;|%0[AD]", "\n", text.replace("\\/", "/"))
    lines: list[str] = []
    end = 0
    for run in re.finditer(rf"[A-Za-z0-9+/]{{{_SHORTEST_LINE},}}", text):
        if run.start() - end > (_LONGEST_GAP if lines else _LONGEST_PREAMBLE):
            break
        lines.append(run[0])
        end = run.end()
    return lines
