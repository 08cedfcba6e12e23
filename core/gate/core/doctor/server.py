"""The server's hook, seen from a client or from the server's own repository."""

import os
import re
from collections.abc import Iterator

from gate.core.console import suggest
from gate.core.doctor import causes, firings
from gate.core.doctor.report import Row
from gate.core.git import remotes
from gate.core.git.process import GitError
from gate.core.git.repository import Repository
from gate.core.install import marks
from gate.core.install.hooks import SERVER_HOOK
from gate.core.install.liveness import pre_push_is_live
from gate.core.install.server import places
from gate.core.server.canary import check_server
from gate.core.session import Session
from gate.core.targets import address_of
from gate.hookspecs import GateError

_INSTALL = "Run: gate install --server"
_FIXES = {
    "refuses": "",
    "accepts": "In the server's repository, run: gate install --server, and then gate doctor",
    "broken": "In the server's repository, run: gate doctor",
    "unknown": "Check that git push works without a prompt, and that you may create a branch there.",
}


def remote_to_try(session: Session, given: str) -> str:
    """Return the remote that `--server` means."""
    repository = session.require_repository()
    names = remotes.remote_names(repository)
    if not (remote := given or remotes.push_remote(repository)):
        raise GateError("--server: git push has no default remote here. Name one.")
    if remote not in names and not {"/", ":"} & set(remote):
        raise GateError(f'--server: "{remote}" is not a remote, a URL or a path. {suggest(remote, names)}')
    return remote


def check(session: Session, asked: str | None) -> Iterator[Row]:
    """No other machine is contacted unless it is `asked` for."""
    if not (repository := session.repository):
        return
    is_bare = repository.setting("core.bare") == "true" and not repository.top
    if is_bare or _scripts(repository):
        yield _own(repository)
    if asked:
        yield _canary(repository, asked, asked)
    elif not is_bare:
        for name in remotes.remote_names(repository):
            if all(_is_guarded_directory(session, url) for url in remotes.push_urls(repository, name)):
                yield _canary(repository, name, name)
            else:
                fix = "If its server runs gate, prove that with: gate doctor --server REMOTE"
                yield Row(name, "skipped", "Nothing was sent there.", fix)


def _own(repository: Repository) -> Row:
    fired = firings.last(SERVER_HOOK, repository.common_dir)
    if not (scripts := _scripts(repository)):
        is_client = remotes.remote_names(repository) and pre_push_is_live(repository)  # Perhaps nobody pushes to it.
        return Row(SERVER_HOOK, "warning" if is_client else "failed", causes.ABSENT, _INSTALL, fired)
    row = _canary(repository, repository.common_dir, SERVER_HOOK)._replace(fired=fired)
    if row.state == "ok":
        return row
    if fault := next(filter(None, (causes.fault_in(script, SERVER_HOOK) for script in scripts)), None):
        return row._replace(message=fault, fix=_INSTALL)
    return row._replace(fix=f"Put right what is reported under config and plugins. {_INSTALL}")


def _canary(repository: Repository, remote: str, subject: str) -> Row:
    state, reason = check_server(repository, remote)
    name = re.sub(r"(?<=//)[^/]*@", "", subject)  # A URL may hold credentials.
    return Row(name, "ok" if state == "refuses" else "failed", reason, _FIXES[state])


def _scripts(repository: Repository) -> list[str]:
    return [path for path in places(repository) if marks.is_gates(causes.content(path))]


def _is_guarded_directory(session: Session, url: str) -> bool:
    address = address_of(session, url)
    try:
        return address.transport == "local" and os.path.isdir(address.name) and bool(_scripts(Repository(address.name)))
    except GitError:
        return False
