"""Running git."""

import fcntl
import os
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Self, cast

from gate.hookspecs import GateError

# What is pushed is the objects as stored, so nothing may stand in for them. The rest of the environment is kept: it
# carries the index being committed and, on a server, the quarantined objects.
_ENVIRONMENT = {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_GRAFT_FILE": f"{os.devnull}/none", "GIT_FLUSH": "0"}
# Nobody is there to answer: a question would hang a hook.
NEVER_PROMPT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "false",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_PIPE_BYTES = 1 << 20
_ATOMIC_WRITE_BYTES = 4096


class GitError(GateError):
    """git could not be run, or failed."""


class Git:
    """A git process. It starts at once, so that several can work while Python does something else."""

    def __init__(
        self,
        *args: str,
        cwd: str | None = None,
        stdin: bytes | None = b"",
        config: Mapping[str, str] | None = None,
        env: Mapping[str, str] | None = None,
        detached: bool = False,
    ) -> None:
        """Start git. With `stdin=None`, talk to it through `send`. A `detached` one has no terminal to prompt on."""
        self._name = args[0]
        self._detached = detached
        environment = {**os.environ, **_ENVIRONMENT, **(env or {})}
        if config:  # Unlike -c, these variables take keys that hold "=", and keep URLs out of the process list.
            first = int(environment.get("GIT_CONFIG_COUNT") or 0)
            for index, (key, value) in enumerate(config.items(), first):
                environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
            environment["GIT_CONFIG_COUNT"] = str(first + len(config))
        try:
            self._process = subprocess.Popen(
                ("git", *args),
                cwd=cwd,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=1 << 16,
                start_new_session=detached,
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error.strerror}: {error.filename}") from None
        self.stdout = cast(IO[bytes], self._process.stdout)
        self._stdin = cast(IO[bytes], self._process.stdin)
        self._stderr = b""
        self._listener: threading.Thread | None = None
        if stdin is not None and len(stdin) > _ATOMIC_WRITE_BYTES:
            threading.Thread(target=self._feed, args=(stdin,), daemon=True).start()
        elif stdin is not None:
            self._feed(stdin)

    def __enter__(self) -> Self:
        """Prepare to read `stdout` piecemeal. Call `finish` at its end; leaving the block early stops git."""
        with suppress(AttributeError, OSError):  # Linux only
            fcntl.fcntl(self.stdout, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._listen()
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()
        self._process.wait()

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # The reader finds the output short, and `finish` says why.
            self._stdin.write(data)
            self._stdin.flush()

    def output(self, *, ok: tuple[int, ...] = (0,), timeout: float | None = None) -> bytes:
        """Wait for git and return all that it printed."""
        timer = threading.Timer(timeout or 0, self._kill)
        if timeout:
            timer.start()
        try:
            self._listen()
            output = self.stdout.read()
            self.finish(ok)
        finally:
            timer.cancel()
            self._kill()
        return output

    def finish(self, ok: tuple[int, ...] = (0,)) -> None:
        status = self._process.wait()
        self.stdout.close()
        if self._listener:
            self._listener.join(1)  # An ssh control master can keep the pipe open long after git has gone.
        if status not in ok:
            lines = self._stderr.decode(errors="replace").strip().splitlines()
            fatal = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
            cause = (fatal or lines or [f"killed by signal {-status}" if status < 0 else f"exit status {status}"])[0]
            raise GitError(f"git {self._name} failed: {cause}")

    def _feed(self, data: bytes) -> None:
        with suppress(BrokenPipeError), self._stdin:
            self._stdin.write(data)

    def _listen(self) -> None:
        def drain() -> None:
            with cast(IO[bytes], self._process.stderr) as stderr:
                self._stderr = stderr.read()

        self._listener = threading.Thread(target=drain, daemon=True)
        self._listener.start()

    def _kill(self) -> None:
        if self._detached and self._process.poll() is None:
            with suppress(OSError):
                os.killpg(self._process.pid, 9)
        self._process.kill()
