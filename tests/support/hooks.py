"""Helpers for the tests of installed hooks."""

import os
import sys

from support.fakes import github_token
from support.tools import need

LEAK = {"settings.py": f'TOKEN = "{github_token()}"\n'}
_LIVENESS = """
from gate.core.git.repository import Repository
from gate.core.install.liveness import pre_push_is_live
print(pre_push_is_live(Repository()))
"""
_COUNTER = """
import os
from gate.hookspecs import hookimpl

@hookimpl
def scan_commit(commit):
    if commit.message.strip() == "Counted" and commit.id:
        with open(os.path.expanduser("~/scans"), "a") as log:
            log.write("x")
    return []
"""


def put_on_path(sandbox, *programs):
    directory = sandbox.root / "programs"
    directory.mkdir(exist_ok=True)
    for program in programs:
        (directory / program).symlink_to(need(program))
    sandbox.env["PATH"] = f"{directory}:{sandbox.env['PATH']}"


def use_newest_git(sandbox):
    sandbox.env["PATH"] = f"{need('newest-git').parent}:{sandbox.env['PATH']}"


def write_script(path, body, mode=0o755):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(mode)


def snapshot(*directories):
    """Return every file's mode and content, and every link's target."""
    return {
        path: os.readlink(path) if path.is_symlink() else (path.stat().st_mode, path.read_bytes())
        for directory in directories
        for path in directory.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def is_live(repo):
    return repo.run(sys.executable, "-c", _LIVENESS, check=True).stdout == "True\n"


def assert_guarded(repo, remote, branch="topic"):
    """A clean push arrives, and a leaking one does not."""
    clean = repo.commit({"notes.md": f"{branch}\n"})
    repo.git("push", "origin", f"HEAD:refs/heads/{branch}")
    repo.commit(LEAK)
    result = repo.run("git", "push", "origin", f"HEAD:refs/heads/{branch}")
    assert result.returncode and "push refused" in result.output, result.output
    assert remote.git("rev-parse", branch) == clean
    repo.git("reset", "--hard", clean)
    assert is_live(repo)


def scans_of_a_push(repo):
    """Return how many times one pushed commit is scanned."""
    repo.sandbox.install_plugin("counter", _COUNTER)
    repo.commit({}, "Counted")
    repo.git("push", "origin", "HEAD:refs/heads/counted")
    return len((repo.sandbox.home / "scans").read_text())
