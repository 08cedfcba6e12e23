"""Interruptions, and output that nobody takes."""

import os
import signal
import subprocess
import time

import pytest

from support.hooks import LEAK

WAITING = """
    import os, time
    from gate.hookspecs import hookimpl

    @hookimpl
    def scan_commit(commit):
        open(os.path.expanduser(f"~/waiting-{os.getpid()}"), "w").close()
        time.sleep(50)
"""


@pytest.mark.parametrize("commits", [1, 400])
def test_ctrl_c_ends_every_process_without_a_traceback(repo, commits):
    commit = "commit refs/heads/main\ncommitter Test <test@example.com> {} +0000\ndata 0\n"
    repo.git("fast-import", "--quiet", stdin="".join(map(commit.format, range(commits))))
    repo.sandbox.install_plugin("waiting", WAITING)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "start_new_session": True}
    command = ("gate", "scan", "--range", "HEAD", "--only", "waiting")
    with subprocess.Popen(command, cwd=repo.path, env=repo.sandbox.env, **options) as gate:
        while gate.poll() is None and not list(repo.sandbox.home.glob("waiting-*")):
            time.sleep(0.02)
        os.killpg(gate.pid, signal.SIGINT)
        output = gate.communicate(timeout=40)[0]
    assert (gate.returncode, output) == (130, "gate: interrupted.\n")


@pytest.mark.parametrize("style", ["text", "json"])
@pytest.mark.parametrize("redirect", [">&-", ">/dev/full", ">/dev/full 2>&1", ">&- 2>&-", "<&- >&-"])
def test_a_report_that_cannot_be_written_is_never_clean(repo, style, redirect):
    if "full" in redirect and not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    repo.commit(LEAK)
    result = repo.run("sh", "-c", f"gate scan --range HEAD --format {style} {redirect}")
    assert result.returncode in (1, 2)
    assert "Exception ignored" not in result.stderr


@pytest.mark.parametrize("redirect", ["<&-", "2>&-", "<&- 2>&-"])
def test_a_closed_stream_that_is_not_needed_changes_nothing(repo, redirect):
    repo.commit(LEAK)
    result = repo.run("sh", "-c", f"gate scan --range HEAD {redirect}")
    assert (result.returncode, "github-pat" in result.stdout) == (1, True)


def test_a_closed_pipe_is_quiet(repo):
    repo.commit(LEAK)
    reader, writer = os.pipe()
    os.close(reader)
    command = ("gate", "scan", "--range", "HEAD")
    result = subprocess.run(command, cwd=repo.path, env=repo.sandbox.env, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, b"")


def test_a_push_whose_refs_cannot_be_read_is_refused(repo):
    assert repo.run("sh", "-c", "gate hook pre-push origin elsewhere <&-").returncode == 2
