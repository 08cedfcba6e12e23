"""Guessing whether shell that could not be understood has to do with git."""

import re

from gate.hookspecs import Word

_NAMES_GIT = r"(?i)(?<![a-z0-9.])(?<!--)(?:git|gh)(?![a-z0-9/+@])"
_LOOKS_LIKE_GIT = r"\s(?:reset\s+--hard|push\s+(?:-f|--force|origin)|clean\s+-\w*f|branch\s+-D|stash\s+(?:drop|clear))"


def may_run_git(code: Word) -> bool:
    feeders = (" ".join([source.program, *source.args, source.stdin or ""]) for source in code.sources)
    text = re.sub(r"""\\\n|['"\\]""", "", " ".join([code, code.replace("\\n", " "), *feeders]))
    return bool(re.search(_NAMES_GIT, text) or re.search(_LOOKS_LIKE_GIT, text))
