"""Having git run a repository's hooks in a temporary one, so that nothing of the real one can change.

Only gate's hooks run. Someone's own could start a test suite, stash their work or deploy it.
"""

import os
import re
from typing import NamedTuple

from gate.core.bounded import run_within
from gate.core.doctor import ENDED, REHEARSAL, samples
from gate.core.git.process import NEVER_PROMPT, GitError, config_variables
from gate.core.git.repository import Repository
from gate.core.install import liveness, marks

_SECONDS = 120
_PUSH = ("push", "--quiet", "--no-signed", "--no-follow-tags", "--recurse-submodules=no")
_WITHOUT_CONFIG = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "gate doctor" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "doctor@example.com" for role in ("AUTHOR", "COMMITTER")},
}
_COMPLAINT = r"(?m)^(?:could not scan:|gate: (?:error:|internal error,|refused,)) (.*)"


class Ending(NamedTuple):
    stopped: bool
    """Whether git gave up."""
    status: int | None
    """gate's own exit status. None if it never ran, or died."""
    cause: str
    """Why, if it could not scan. Redact it."""


class Rehearsal:
    """A repository and a remote in an empty directory, with the hook settings of a real repository."""

    def __init__(self, real: Repository, directory: str) -> None:
        self._real, self._work, self._remote = real, f"{directory}/work", f"{directory}/remote.git"
        of_the_real_one = real.line("rev-parse", "--local-env-vars").split()
        self._env = {name: value for name, value in os.environ.items() if name not in of_the_real_one}
        os.mkdir(self._work)
        self._prepare("init", "--template=")
        self._prepare("init", "--template=", "--bare", self._remote)
        self._prepare("--git-dir", self._remote, "config", "core.hooksPath", os.devnull)

    def push(self, text: str) -> Ending:
        """Push a commit of one file."""
        self._stage(text)
        commit = self._prepare("commit-tree", "-m", "Add a file", self._prepare("write-tree"))
        return self._try("pre-push", *_PUSH, self._remote, f"{commit}:refs/heads/rehearsal-{commit[:8]}")

    def commit(self, hook: str, text: str) -> Ending:
        """Run one of a commit's hooks, with a text as the staged file or as the message."""
        self._stage(text)
        return self._try(hook, "hook", "run", hook, "--", *([samples.FILE] if hook == "commit-msg" else []))

    def _stage(self, text: str) -> None:
        with open(os.path.join(self._work, samples.FILE), "w") as file:
            file.write(text)
        self._prepare("update-index", "--add", samples.FILE)

    def _prepare(self, *args: str) -> str:
        ran = run_within(_SECONDS, ["git", *args], self._work, self._env | _WITHOUT_CONFIG)
        if ran.status != 0:
            raise GitError(f"git could not make a temporary repository: {ran.errors.strip()}")
        return ran.output.strip()

    def _try(self, hook: str, *args: str) -> Ending:
        env = self._env | NEVER_PROMPT | {REHEARSAL: "1", "GIT_ALLOW_PROTOCOL": "file"}
        ran = run_within(_SECONDS, ["git", *args], self._work, env | config_variables(self._settings(hook)))
        said = f"{ran.output}\n{ran.errors}".strip()
        ended, complaint = re.search(rf"{ENDED} (\d)", said), re.search(_COMPLAINT, said)
        cause = complaint[1] if complaint else said.partition("\n")[0]
        return Ending(ran.status != 0, int(ended[1]) if ended else None, cause)

    def _settings(self, hook: str) -> list[tuple[str, str]]:
        real = self._real
        directories = [liveness.hooks_directory(real, behind_forwarder=behind) for behind in (True, False)]
        if not marks.is_gates(liveness.script_in(directories[-1], hook)):  # gate is among the config's hooks.
            directories = [os.devnull]
        configured = [
            (key, value) for key, values in real.config.items() if key.startswith("hook.") for value in values
        ]
        others = {key.removesuffix(".event") for key, _ in configured if key.endswith(".event")}
        return [
            *(("core.hooksPath", directory) for directory in directories),
            *configured,
            *((f"{other}.enabled", "false") for other in others - {f"hook.{marks.config_name(hook)}"}),
            ("push.pushOption", ""),
        ]
