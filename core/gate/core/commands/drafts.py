"""Messages that a line writes to a temporary file only to hand them to git or gh."""

import os
from collections.abc import Sequence

from gate.hookspecs import Command

_FILE_OPTIONS = ("-F", "--file", "--body-file")


def drafts_of(commands: Sequence[Command]) -> set[str]:
    """Return the paths of such files. Writing and removing one is part of the commit or the comment."""
    drafts = set()
    for command in commands:
        if command.written and command.program in ("git", "gh"):
            for option, value in zip(command.args, command.args[1:], strict=False):
                path = command.path(value) if option in _FILE_OPTIONS else None
                if path and path in command.written and _is_scratch(path):
                    drafts.add(path)
    return drafts


def _is_scratch(path: str) -> bool:
    """Whether a file is right in the temporary directory, and is new or else a plain one of the user's own."""
    roots = map(os.path.realpath, filter(None, ("/tmp", os.environ.get("TMPDIR"))))
    if os.path.dirname(path) not in roots or os.path.islink(path):
        return False
    return not os.path.exists(path) or (os.path.isfile(path) and os.stat(path).st_uid == os.getuid())
