"""The whole value of each secret.

Several detectors report only a prefix, such as `ghp` or `BEGIN RSA PRIVATE KEY`. Allowing that would allow every
secret of the kind, and it would not be known for the one that another plugin has found.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

CHOSEN = ("Secret Keyword", "Basic Auth Credentials")
"""The kinds that a person may have made up."""
_GENERIC = ("Secret Keyword", "Base64 High Entropy String", "Hex High Entropy String")
_PRIVATE_KEY = "Private Key"
_KEY_BLOCK = re.compile(r"(?s)-{4,5} ?BEGIN [A-Z0-9 ]*PRIVATE KEY(?:(?!BEGIN ).){0,20000}?END [A-Z0-9 ]+-{4,5}")
_UNENDED_KEY_LINES = 8


class Secret(NamedTuple):
    kind: str
    value: str
    line: int
    context: str
    """The text that the detector was given."""


def headers_of_changed_keys(text: str, added: Mapping[int, str]) -> dict[int, str]:
    """A private key is told by its first line, which stays when the key is replaced."""
    headers = {}
    for block in _KEY_BLOCK.finditer(text):
        first, lines = text.count("\n", 0, block.start()) + 1, block[0].split("\n")
        if first not in added and any(first + index in added for index in range(len(lines))):
            headers[first] = lines[0]
    return headers


def distinct(secrets: Iterable[Secret], text: str) -> Iterator[Secret]:
    """Yield each with its whole value, less what a generic detector says of a value that a specific one has named."""
    completed = {secret._replace(value=value) for secret in secrets for value in whole(secret, text)}
    named: dict[int, list[str]] = {}
    for secret in sorted(completed, key=lambda secret: (secret.kind in _GENERIC, secret)):
        if secret.kind not in _GENERIC:
            for index, line in enumerate(secret.value.split("\n")):
                named.setdefault(secret.line + index, []).append(line)
        elif any(value in secret.value or secret.value in value for value in named.get(secret.line, ())):
            continue
        yield secret


def whole(secret: Secret, text: str) -> set[str]:
    if secret.kind == _PRIVATE_KEY:
        return _keys(text.split("\n", secret.line - 1)[-1])
    token = re.compile(rf"[\w-]*{re.escape(secret.value.strip())}[\w-]*", re.ASCII)
    detector: type = get_mapping_from_secret_type_to_class()[secret.kind]
    matches = (match for regex in getattr(detector, "denylist", ()) for match in regex.finditer(secret.context))
    found = (token.search(secret.context, match.start()) for match in matches if secret.value in match[0])
    return {match[0] for match in found if match} or {secret.value}


def _keys(text: str) -> set[str]:
    """Return the keys that start on a text's first line."""
    first_line = len(text.partition("\n")[0])
    keys = [block[0] for block in _KEY_BLOCK.finditer(text) if block.start() < first_line]
    parts = [key.splitlines() for key in keys] or [text.splitlines()[:_UNENDED_KEY_LINES]]
    return {"\n".join(map(str.strip, lines)) for lines in parts}
