"""Masking the arguments that are credentials by their place in a command line, whatever they look like.

The leak plugins let a weak password by, since a false alarm would block a push. In a log it costs nothing.
"""

import re

_NAME = r"(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|secret|private)[_-]?key|[_-]pass|_pwd)"
_VALUE = r"""(?:'[^']*+'|"(?:[^"\\]|\\.)*+"|\\[^n]|[^\s'"\\;&|<>()])++"""
_TEXT = r"""[^'"\\]+"""
_SAME_COMMAND = r"[^;&|]{0,500}?"

_WORDS = ("pass", "secret", "token", "key", "_pwd")

# Words of which one must be present, what leads up to the credential, and the credential.
_PLACES = (
    (_WORDS, rf"(?i:{_NAME})=|--(?!no-)[\w-]{{0,40}}{_NAME} +(?!-)", _VALUE),
    (("://",), r"://[^\s/:@]{0,200}:", r"[^\s/]{1,500}(?=@)"),
    (("authorization:", "cookie:", "-token:", "api-key:"), r"(?i:(?:authorization|cookie|-token|api-key): *)", _TEXT),
    (("curl",), rf"curl\b{_SAME_COMMAND}\s(?:-[a-zA-Z]{{0,8}}u\s*|--(?:proxy-)?user[ =])", _VALUE),
    (("mysql", "mariadb"), rf"(?:mysql\w*|mariadb){_SAME_COMMAND}\s-p", _VALUE),
    (("sshpass", "login"), rf"(?:sshpass|\blogin)\b{_SAME_COMMAND}\s-p *", _VALUE),
    (("redis-cli",), rf"redis-cli\b{_SAME_COMMAND}\s-a +", _VALUE),
)


def mask_credentials(command: str) -> str:
    """Take a line from `host.redact`, in which line breaks are spelt out."""
    lower = command.lower()
    for words, lead, value in _PLACES:
        if any(word in lower for word in words):
            command = re.sub(f"({lead}){value}", r"\1[redacted]", command)
    return command
