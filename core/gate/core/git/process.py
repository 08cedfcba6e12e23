"""Running git.

Local runs use `posix_spawn`, because the import and threads of `subprocess` would be a fifth of a hook's time.
Input and error output go through unnamed files, so git never waits on a pipe that nobody is serving.
"""

import fcntl
import io
import os
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Self
lazy import subprocess
lazy import tempfile
lazy from select import select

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
_SIGKILL, _SIGPIPE = 9, 13


class GitError(GateError):
    """git could not be run, or failed."""


class Git:
    """A git process. It starts at once, so that several can work while Python does something else.

    Take its `output`, or read `stdout` piecemeal in a `with` block, on leaving which git is stopped.
    """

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
        self._status: int | None = None
        self._requests: int | None = None
        if stdin is None:
            source, self._requests = os.pipe()
        else:
            source = unnamed_file(stdin)
        answers, sink = os.pipe()
        self._errors = unnamed_file(b"")
        self.stdout = io.BufferedReader(io.FileIO(answers), 1 << 18)
        try:
            self._pid, self._reap = (_start_detached if detached else _start)(
                ("git", *(("-C", cwd) if cwd else ()), *args),
                _environment(env or {}, config or {}),
                (source, sink, self._errors),
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error.strerror}.") from None
        finally:
            os.close(source)
            os.close(sink)

    def __enter__(self) -> Self:
        self.let_run_ahead()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def let_run_ahead(self) -> None:
        """Let git write much before it waits for a reader."""
        with suppress(AttributeError, OSError):  # Linux only
            fcntl.fcntl(self.stdout, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def close(self) -> None:
        """Stop git, if it is still running."""
        if self._status is None:
            with suppress(OSError):
                (os.killpg if self._detached else os.kill)(self._pid, _SIGKILL)
            self._wait()
        self.stdout.close()
        os.close(self._errors)
        if self._requests is not None:
            os.close(self._requests)

    def send(self, request: bytes) -> None:
        assert self._requests is not None
        with suppress(BrokenPipeError):  # The reader finds the output short, and `finish` says why.
            os.write(self._requests, request)

    def output(self, *, ok: tuple[int, ...] = (0,), timeout: float | None = None) -> bytes:
        """Wait for git and return all that it printed."""
        with self:
            output = self.stdout.read() if timeout is None else self._read_within(timeout)
            self.finish(ok)
        return output

    def finish(self, ok: tuple[int, ...] = (0,)) -> None:
        """Wait for git, whose output has ended, and raise if it failed."""
        if (status := self._wait()) not in ok:
            lines = os.pread(self._errors, 1 << 16, 0).decode(errors="replace").strip().splitlines()
            fatal = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
            cause = (fatal or lines or [f"killed by signal {-status}" if status < 0 else f"exit status {status}"])[0]
            raise GitError(f"git {self._name} failed: {cause}")

    def _wait(self) -> int:
        if self._status is None:
            self._status = self._reap()
        return self._status

    def _read_within(self, seconds: float) -> bytes:
        deadline, chunks = time.monotonic() + seconds, list[bytes]()
        while select([self.stdout], (), (), max(deadline - time.monotonic(), 0))[0]:
            if not (chunk := os.read(self.stdout.fileno(), _PIPE_BYTES)):
                return b"".join(chunks)
            chunks.append(chunk)
        raise GitError(f"git {self._name} gave no answer in {seconds:g} s.")


def _start(argv: Sequence[str], env: dict[str, str], streams: Sequence[int]) -> tuple[int, Callable[[], int]]:
    """Return the new process's id, and a function that waits for its exit status."""
    redirects = [(os.POSIX_SPAWN_DUP2, ours, theirs) for theirs, ours in enumerate(streams)]
    pid = os.posix_spawnp(argv[0], tuple(argv), env, file_actions=redirects, setsigdef=(_SIGPIPE,))
    return pid, lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _start_detached(argv: Sequence[str], env: dict[str, str], streams: Sequence[int]) -> tuple[int, Callable[[], int]]:
    # Pythons built for old C libraries, such as conda's, have no `setsid` in `posix_spawn`. These runs wait on a
    # remote anyway, so the import is not felt.
    stdin, stdout, stderr = streams
    process = subprocess.Popen(argv, env=env, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True)
    return process.pid, process.wait


def _environment(extra: Mapping[str, str], config: Mapping[str, str]) -> dict[str, str]:
    environment = {**os.environ, **_ENVIRONMENT, **extra}
    if config:  # Unlike -c, these variables take keys that hold "=".
        environment |= config_variables(config.items(), int(environment.get("GIT_CONFIG_COUNT") or 0))
    return environment


def config_variables(settings: Collection[tuple[str, str]], first: int = 0) -> dict[str, str]:
    """Return the variables that give git these settings, after the `first` that its environment holds already."""
    variables = {"GIT_CONFIG_COUNT": str(first + len(settings))}
    for index, (key, value) in enumerate(settings, first):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    return variables


def version() -> tuple[int, ...]:
    """Return git's major and minor version."""
    return tuple(map(int, Git("version").output().split()[2].split(b".")[:2]))


def unnamed_file(data: bytes) -> int:
    descriptor = os.memfd_create("gate") if hasattr(os, "memfd_create") else _unlinked_file()
    if data:
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
            file.seek(0)
    return descriptor


def _unlinked_file() -> int:
    # Importing `tempfile` is a tenth of a hook's time, so it only looks for another directory if the usual one fails.
    path = f"{os.environ.get('TMPDIR') or '/tmp'}/gate-{os.urandom(12).hex()}"
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError:
        descriptor, path = tempfile.mkstemp()
    os.unlink(path)
    return descriptor
