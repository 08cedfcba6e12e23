"""Getting an account's token. No message repeats it, or anything that might be it."""

import os
import re
import subprocess

from gate.hookspecs.about import Settings
from gate.hookspecs.encoding import decode
from gate.hookspecs.errors import GateError

_TIMEOUT_SECONDS = 60


def token_of(account: Settings) -> str:
    variable, command = account["token_env"], account["token_command"]
    token = os.environ.get(variable or "", "").strip()
    if not token and command:
        token = _run(command)
    elif not variable:
        raise GateError("give the account a token_env or a token_command.")
    elif not token:
        name = variable if re.fullmatch(r"[A-Z][A-Z_]*\d?", variable) else "the variable that token_env names"
        raise GateError(f"{name} is not set. token_env takes the name of an environment variable.")
    if not re.fullmatch(r"[!-~]+", token):
        raise GateError("the token is empty, or more than one word. Check token_env and token_command.")
    return token


def _run(command: str) -> str:
    """Return the first line that a command prints: password managers put notes below it."""
    try:
        # Not in the repository, whose files must not decide what runs.
        done = subprocess.run(command, shell=True, cwd="/", input=b"", capture_output=True, timeout=_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise GateError(f"token_command gave no answer in {_TIMEOUT_SECONDS} s.") from None
    if done.returncode:
        cause = "was not found" if done.returncode == 127 else f"failed with exit status {done.returncode}"
        raise GateError(f"token_command {cause}. Run it yourself to see why.")
    return decode(done.stdout).strip().partition("\n")[0].strip()
