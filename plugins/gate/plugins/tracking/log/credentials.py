"""Masking the arguments that are credentials by their place in a command line, whatever they look like.

The leak plugins let a weak password by, since a false alarm would block a push. In a log it costs nothing.
"""

import re

_NAME = r"(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|secret|private)[_-]?key|[_-]pass|_pwd)"
_VALUE = r"""(?:'[^']*+'|"(?:[^"\\]|\\.)*+"|\\[^n]|[^\s'"\\;&|<>()])++"""
_SAME_COMMAND = r"[^;&|]{0,500}?"

# Text that must be present, what leads up to the credential, and the credential.
_PLACES = (
    ("=", rf"(?i:{_NAME})=", _VALUE),
    ("--", rf"--(?!no-)[\w-]{{0,40}}{_NAME} +(?!-)", _VALUE),
    ("://", r"://[^\s/:@]{0,200}:", r"[^\s/]{1,500}(?=@)"),
    (":", r"(?i:(?:authorization|cookie|-token|api-key): *)", r"""[^'"\\]+"""),
    ("curl", rf"\bcurl\b{_SAME_COMMAND}\s(?:-[a-zA-Z]{{0,8}}u\s*|--(?:proxy-)?user[ =])", _VALUE),
    ("-p", rf"\b(?:mysql\w*|mariadb){_SAME_COMMAND}\s-p", _VALUE),
    ("-p", rf"\b(?:sshpass|login)\b{_SAME_COMMAND}\s-p *", _VALUE),
    ("redis-cli", rf"\bredis-cli\b{_SAME_COMMAND}\s-a +", _VALUE),
)


def mask_credentials(command: str) -> str:
    """Take a line from `host.redact`, in which line breaks are spelt out."""
    for clue, lead, value in _PLACES:
        if clue in command:
            command = re.sub(f"({lead}){value}", r"\1[redacted]", command)
    return command
