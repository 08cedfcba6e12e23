"""Who reads a file: a program, an agent or only people."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal

from gate.hookspecs import Where

type Kind = Literal["code", "instructions", "prose"]

_INSTRUCTIONS = re.compile(
    r"(^|/)(agents?|claude|gemini|qwen|skill|conventions|copilot-instructions)(\.\w+)?\.md$|(^|/)llms(-full)?\.txt$"
    r"|(^|/)\.(cursor|windsurf|cline|roo)rules\b|\.(mdc|(instructions|prompt|agent|chatmode)\.md)$"
    r"|(^|/)\.(claude|cursor|codex|gemini|windsurf|opencode|pi|agents|kiro|roo|continue)/.*\.(md|txt)$"
)
_PROSE = re.compile(
    r"\.(md|markdown|rst|adoc|txt|tex|srt|vtt|csv|tsv|pot?|ftl|xliff?|xlf|strings|arb|resx)$"
    r"|(^|/)(readme|changelog|changes|news|authors|contributors|license|notice|\.mailmap)$"
    r"|(^|/)(locales?|i18n|l10n|translations?|langs?|values-[\w-]+)/.*\.(json|ya?ml|xml|properties|toml)$"
)
_CODE_IN_TEXT_FILES = re.compile(r"(^|/)(cmakelists|(requirements|constraints)[^/]*)\.txt$")


def kind_of(where: Where, path: str, instruction_files: Sequence[str]) -> Kind:
    if where != "content":
        return "prose" if where in ("message", "tag") else "code"
    path = path.lower()
    if _INSTRUCTIONS.search(path) or any(fnmatchcase(path, glob.lower()) for glob in instruction_files):
        return "instructions"
    return "prose" if _PROSE.search(path) and not _CODE_IN_TEXT_FILES.search(path) else "code"
