"""A git that only reads: it writes no index, runs no program that a config names, and reaches no remote."""

import os
import subprocess

from gate.hookspecs import GateError

_KEPT = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
_CONFIG = {"core.fsmonitor": "", "core.hooksPath": os.devnull, "log.showSignature": "false"}


class ReadOnlyGit:
    """Runs git in one worktree, or in a bare repository."""

    def __init__(self, directory: str, seconds: float) -> None:
        self._directory = directory
        self._seconds = seconds
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("GIT_") or name in _KEPT},
            **_ENVIRONMENT,
            "GIT_CEILING_DIRECTORIES": os.path.dirname(directory),  # Or a damaged one would pass for its parent.
        }
        self.keys = self("config", "--list", "--name-only", "-z").split("\0")
        """The names of the settings."""
        # To compare a file with the index, `status` would pipe it through its filter.
        config = _CONFIG | {key: "" for key in self.keys if key.startswith("filter.")}
        self._environment["GIT_CONFIG_COUNT"] = str(len(config))
        for index, (key, value) in enumerate(config.items()):
            self._environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}

    def __call__(self, *args: str, stdin: str = "") -> str:
        try:
            done = subprocess.run(
                ("git", "-C", self._directory, *args),
                env=self._environment,
                input=stdin.encode(),
                capture_output=True,
                timeout=self._seconds,
            )
        except subprocess.TimeoutExpired:
            raise GateError(f"git {args[0]} gave no answer in {self._seconds:g} s.") from None
        if done.returncode:
            cause = os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: ")
            raise GateError(f"git {args[0]} failed: {cause or f'exit status {done.returncode}'}")
        return os.fsdecode(done.stdout)
