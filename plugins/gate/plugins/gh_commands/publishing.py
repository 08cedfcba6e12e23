"""Scanning the text and files that gh would publish. No git hook ever sees them."""

import os
from collections.abc import Iterator, Sequence

from gate.hookspecs import Command, Context, GateError, Host, Options, Target, Text, Verdict, Word
from gate.plugins.gh_commands import rules

_MAX_FILE_BYTES = 64 << 20
# What tee writes is in `Command.written`.
_LEAVE_FILES_ALONE = {"cat", "tee", "gh", "echo", "printf", "ls", "wc", "head", "tail", "grep", "test", "[", "[["}


class Publication:
    def __init__(self, command: Command, context: Context, host: Host) -> None:
        self._command, self._context, self._host = command, context, host

    def judge(
        self, options: Options, texts: Sequence[Word], files: Sequence[Word], *, everywhere: bool
    ) -> Iterator[Verdict]:
        """Scan every argument, and the `files`. The `texts` must be known. `everywhere` makes the target public."""
        values = [value for name, given in options.given.items() if name != "repo" for value in given]
        prose = [word for word in (*values, *options.operands) if word not in files]
        contents: dict[str, bytes] = {}
        complete = True
        for word in (*prose, *files):
            found = self._file(word) if word in files else self._text(word)
            complete &= found is not None or word not in (*texts, *files)
            contents |= found or {}
        stdin = [self._command.stdin] if self._command.stdin else []
        try:
            target = Target(public=True) if everywhere else self._target(options)
            findings = self._host.scan([Text("message", it) for it in (*prose, *stdin)], contents, target=target)
        except GateError as error:
            yield rules.UNREAD.verdict(f"The scan failed: {error}")
            return
        if findings:
            first = findings[0]
            place = (first.path or "the text") + (f", line {first.line}" if first.line else "")
            yield rules.LEAK.verdict(f"In {place} ({first.rule}): {first.message}")
        if not complete:
            yield rules.UNREAD.verdict()

    def _text(self, word: Word) -> dict[str, bytes] | None:
        """Return the file behind `"$(cat FILE)"`, nothing for plain text, and None for what cannot be known."""
        if word.known:
            return {}
        if len(word.sources) != 1 or not (word.startswith("$(") and word.endswith(")")) or "$(" in word[1:]:
            return None
        cat = word.sources[0]
        return self._file(cat.args[0], cat) if cat.program == "cat" and len(cat.args) == 1 else None

    def _file(self, word: Word, reader: Command | None = None) -> dict[str, bytes] | None:
        command = reader or self._command
        if word in ("-", "/dev/stdin"):
            if command.stdin is not None and command.stdin.known:
                return {"standard input": os.fsencode(command.stdin)}
            sources = command.stdin.sources if command.stdin is not None else ()
            if len(sources) == 1 and sources[0].program == "cat" and len(sources[0].args) == 1:
                return self._file(sources[0].args[0], sources[0])
            redirected = [it.target for it in command.redirects if not it.writes and it.target != word]
            return self._file(redirected[-1], command) if redirected else None
        contents = {os.path.basename(path): _content(command, path) for path in command.paths(word)}
        found = {name: data for name, data in contents.items() if data is not None}
        return found if found and len(found) == len(command.paths(word)) else None

    def _target(self, options: Options) -> Target:
        """gh chooses among several remotes by rules of its own, so only a sole remote or a named repository counts."""
        command = self._command
        if any("/" in word for word in options.operands[:1]) or "GH_HOST" in (*command.env, *os.environ):
            return Target(public=True)
        if named := options.value("repo") or command.env.get("GH_REPO") or os.environ.get("GH_REPO"):
            urls = [named if ":" in named else f"https://{'github.com/' * (named.count('/') < 2)}{named}"]
        else:
            checkout = self._context.checkout(command.cwd)
            config = checkout.config if checkout else {}
            urls = [url for key in config if key.startswith("remote.") and key.endswith(".url") for url in config[key]]
            urls += [it for key in config if key.endswith(".gh-resolved") for it in config[key] if it != "base"]
        networked = len(urls) == 1 and ":" in urls[0] and not urls[0].startswith(("/", ".", "file:"))
        return self._host.target_of(urls[0]) if networked else Target(public=True)


def _content(command: Command, path: str) -> bytes | None:
    editors = (it for it in command.earlier if it.program not in _LEAVE_FILES_ALONE and not it.wraps)
    if any(path in it.paths(arg) for it in editors for arg in it.args):
        return None
    on_disk = None
    if os.path.isfile(path) and os.access(path, os.R_OK) and os.path.getsize(path) <= _MAX_FILE_BYTES:
        with open(path, "rb") as file:
            on_disk = file.read()
    if (written := command.written.get(path)) is None:
        return on_disk
    return (on_disk or b"") + os.fsencode(written) if written.known else None  # The line may be appending.
