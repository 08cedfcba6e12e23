"""The `gate` command: finds the subcommand, and is the one boundary at which failures become exit statuses."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from typing import NoReturn

from gate.core import console
from gate.core.agents import AGENTS
lazy from gate.core.cli import overview
lazy from gate.core.failures import describe
lazy from gate.core.session import Session
lazy from gate.core.storage.bundle import bundled_imports
lazy from gate.hookspecs import GateError

COULD_NOT_TELL = 2
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000  # A scan makes many small objects and next to no cycles.
_CLIENT_HOOKS = ("pre-commit", "commit-msg", "pre-push")

# Each has a module here, of the same name, with `run(session, args) -> int`.
COMMANDS = {
    "scan": "Scan commits, the index or files for leaks",
    "check": "Say whether an agent may run a shell line, and why",
    "ci": "Scan what a CI job's push or pull request brings",
    "install": "Install the git hooks",
    "uninstall": "Remove the git hooks",
    "doctor": "Prove that each installed layer really blocks",
    "allow": "Clear a finding that is not a leak",
    "trust": "Trust this repository's config and allow comments",
    "visibility": "Show, refresh and pin which remotes are public",
    "plugins": "List plugins, turn them on or off, or start a new one",
    "schema": "Print the config's JSON Schema, for editors",
    "completion": "Print a completion script for bash, zsh or fish",
    "hook": "What installed hooks call",
}


def script() -> NoReturn:
    """Run as the `gate` program."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _fill_closed_streams()
    if not sys.warnoptions:  # A library's warning can quote what is being scanned, and nothing would redact it.
        warnings.simplefilter("ignore")
    status: list[int] = []
    atexit.register(_leave, status)  # The first to register runs last, after any plugin's own.
    with _importer(sys.argv[1:]):
        status.append(main())
    sys.exit(status[0])


def _fill_closed_streams() -> None:
    """Keep gate's own files and pipes from taking a closed stream's number. Reading such a stream still fails."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            os.set_inheritable(descriptor := os.open(os.devnull, os.O_WRONLY), True)
            setattr(sys, name, open(descriptor, mode))  # noqa: SIM115


def _importer(argv: list[str]) -> AbstractContextManager[None]:
    is_agent = argv[:1] == ["hook"] and AGENTS.keys() & argv[1:2]
    if not (is_agent or _scans_at_once(argv)):
        return nullcontext()
    return bundled_imports("agents" if is_agent else "scans")


def _scans_at_once(argv: list[str]) -> bool:
    return argv[:1] == ["scan"] or (argv[:1] == ["hook"] and any(name in _CLIENT_HOOKS for name in argv[1:2]))


def _leave(status: list[int]) -> None:
    """End the process without Python's taking apart of every module, which is a twentieth of a hook's time."""
    if status:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status[0])


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    session = Session()
    try:
        status = dispatch(session, list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        console.note("interrupted.")
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains as it exits.
    except Exception as error:
        expected = isinstance(error, GateError | OSError)
        with suppress(Exception):  # Standard error, or the memory to say it in, may be what failed.
            session.say(f"{'error' if expected else 'internal error, please report it'}: {describe(error)}")
    return COULD_NOT_TELL


def dispatch(session: Session, argv: list[str]) -> int:
    name, *args = argv or [""]
    if _scans_at_once(argv):
        session.look_ahead()
    if name in COMMANDS:
        status: int = import_module(f"{__name__}.{name}").run(session, args)
        return status
    return overview.run(session, name, args)
