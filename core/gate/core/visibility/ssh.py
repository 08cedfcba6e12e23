"""Host aliases. Only ssh can read its config properly, so it is asked, but rarely: when a host may be renamed."""

import os
import pwd
from collections.abc import Iterator
from contextlib import suppress
lazy import shlex
lazy import subprocess
lazy from glob import iglob

from gate.core.git.repository import Repository
from gate.core.storage import cache

_SYSTEM_CONFIG = "/etc/ssh/ssh_config"
_TIMEOUT_SECONDS = 3


def resolve(repository: Repository | None, user: str, host: str, port: int) -> tuple[str, int]:
    """Return the host and port that git's ssh would connect to. If it will not say, they are taken as written."""
    command = _command(repository)
    files: dict[str, set[str]] = {}
    named = command[command.index("-F") + 1 :][:1] if "-F" in command else None
    for path in named or (os.path.expanduser("~/.ssh/config"), _SYSTEM_CONFIG):
        _read(path, "/etc/ssh" if path == _SYSTEM_CONFIG else "~/.ssh", files)
    keywords = set[str]().union(*files.values())
    redirected = keywords & {"hostname", "canonicalizehostname", "port"} or any(
        word.startswith(("-o", "-p")) for word in command
    )
    if not redirected or host.startswith("-"):
        return host, port
    query = [*command, "-G", *(("-p", str(port)) if port else ()), "--", f"{user}@{host}" if user else host]
    if "match" in keywords:  # Its conditions can change while the files do not.
        return _ask(query) or (host, port)
    name = f"ssh-{cache.short_hash(repr(query))}"
    key = command, host, port, [(path, cache.file_stamp(path)) for path in files]
    return cache.cached(name, key, lambda: _ask(query)) or (host, port)


def _command(repository: Repository | None) -> list[str]:
    """Return ssh with the options that git gives it. A wrapper is not run: it may not know `-G`, and connect."""
    command = ["ssh"]
    if line := os.environ.get("GIT_SSH_COMMAND") or (repository and repository.setting("core.sshcommand")):
        with suppress(ValueError):
            words = [os.path.expanduser(os.path.expandvars(word)) for word in shlex.split(line)]
            if words and os.path.basename(words[0]) == "ssh":
                command = [part for word in words for part in _apart(word)]
    own = os.path.expanduser("~/.ssh/config")
    if "-F" not in command and os.path.exists(own):
        with suppress(KeyError):  # ssh finds its config by the account's home, where gate goes by $HOME.
            if own != os.path.join(pwd.getpwuid(os.getuid()).pw_dir, ".ssh/config"):
                command += ["-F", own]
    return command


def _apart(word: str) -> list[str]:
    return ["-F", word[2:]] if word.startswith("-F") and word != "-F" else [word]


def _read(path: str, base: str, files: dict[str, set[str]]) -> None:
    """Note the keywords of a config file, and of those that it includes."""
    if path in files:
        return
    keywords = files[path] = set()
    with suppress(OSError), open(path, "rb") as file:
        for line in os.fsdecode(file.read()).splitlines():
            keyword, *values = line.replace("=", " ", 1).split(maxsplit=1) or [""]
            keywords.add(keyword.lower())
            if values and keyword.lower() == "include":
                for included in _included(values[0], base):
                    _read(included, base, files)


def _included(patterns: str, base: str) -> Iterator[str]:
    for index, part in enumerate(patterns.split('"')):
        for pattern in [part] if index % 2 else part.split():
            yield from sorted(iglob(os.path.join(os.path.expanduser(base), os.path.expanduser(pattern))))


def _ask(query: list[str]) -> tuple[str, int] | None:
    with suppress(OSError, subprocess.SubprocessError, KeyError, ValueError):
        output = subprocess.run(query, input=b"", capture_output=True, timeout=_TIMEOUT_SECONDS, check=True).stdout
        values = dict(line.partition(" ")[::2] for line in os.fsdecode(output).splitlines())
        return values["hostname"], int(values["port"])
    return None
