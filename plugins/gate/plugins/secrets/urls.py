"""Passwords in URLs."""

import re
from collections.abc import Iterator

from gate.hookspecs import Finding, Match, Pattern
from gate.plugins.secrets.catalogue import GROUP
from gate.plugins.secrets.reporting import secret_finding

PATTERN = Pattern(
    "url-password",
    r"""://[^\s:/@'"`]*:(?P<value>[^\s/@'"`]{6,})@[\w\[]""",
    prefilter=r"""://[^\s:/@'"`]*:[^\s/@'"`]{6,}@[\w\[]""",
    group=GROUP,
)


def confirm(match: Match) -> Iterator[Finding]:
    if not re.search(r"(?i)^[a-z_-]+$|^[$%]|[{<\[]|pass|secret|token|xxx|\*\*\*", match.value):
        yield from secret_finding(match, PATTERN.id, "A password in a URL.", match.value, chosen=True)
