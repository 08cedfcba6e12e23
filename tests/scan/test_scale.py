"""Large ranges, large files and archives at their limits."""

import gzip
import io
import os
import pty
import random
import subprocess
import tarfile
import termios
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.core.scan import tar
from gate.core.scan.archives import Unpacker
from gate.core.scan.parallel import processors
from gate.core.scan.shelf import Shelf
from support import fakes

COMMITS = 700
LEAKING = (0, 149, 150, 349, 350, 351, COMMITS - 1)


@pytest.fixture
def long_history(repo):
    commands = []
    for number in range(COMMITS):
        text = f"{fakes.github_token(number) if number in LEAKING else number}\n"
        commands.append(
            f"commit refs/heads/main\ncommitter Test <test@example.com> {number} +0000\ndata 0\n"
            f"M 644 inline file-{number % 7}\ndata {len(text)}\n{text}\n"
        )
    repo.git("fast-import", "--quiet", stdin="".join(commands))
    return repo


def test_every_share_of_a_large_range_is_scanned_in_order(long_history):
    report = long_history.scan()
    commits = long_history.git("rev-list", "--reverse", "HEAD").split()
    assert [commits.index(finding["commit"]) for finding in report["findings"]] == sorted(LEAKING, reverse=True)
    assert report["scanned"]["commits"] == COMMITS


@pytest.mark.skipif(processors() < 2, reason="one processor")
def test_a_dead_worker_is_never_clean(long_history):
    source = """
        import os
        from gate.hookspecs import hookimpl

        @hookimpl
        def scan_commit(commit):
            if any(change.data == b"500\\n" for change in commit.changes):
                os.kill(os.getpid(), 9)
    """
    long_history.sandbox.install_plugin("fatal", source)
    report = long_history.scan("--range", "HEAD", "--only", "fatal")
    assert (report["status"], "worker process died" in report["errors"][0]) == (2, True)


def test_a_long_scan_shows_progress_and_colour_on_a_terminal(long_history):
    source = f"""
        import time
        from gate.hookspecs import hookimpl

        @hookimpl
        def scan_commit(commit):
            time.sleep({1.5 * min(processors(), 4) / COMMITS})
    """
    long_history.sandbox.install_plugin("slow", source)
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = ("gate", "scan", "--range", "HEAD")
    with subprocess.Popen(command, cwd=long_history.path, env=long_history.sandbox.env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        screen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                screen += chunk
    assert b"gate: scanning" in screen
    assert b"\x1b[1;31msecrets/github-pat" in screen


def test_a_streamed_file_loses_no_match_at_the_edge_of_a_piece(repo):
    filler = b"a line of ordinary words, sixty-four bytes long with its ending\n"
    lines = [filler] * ((20 << 20) // len(filler))
    planted = [index * (4 << 20) // len(filler) + shift for index in (1, 2, 3) for shift in (-1, 0, 1)]
    for index in (*planted, len(lines) - 1):
        lines[index] = f"{fakes.github_token(index):<63}\n".encode()
    repo.commit({"big.txt": b"".join(lines)})
    repo.commit({"big.txt": b"".join(lines) + fakes.github_token().encode()})
    assert [finding["line"] - 1 for finding in repo.findings()] == [len(lines), *planted, len(lines) - 1]


def encrypted_zip():
    data = bytearray(fakes.zip_of({"a.txt": "text"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


def nested(depth):
    return gzip.compress(nested(depth - 1), mtime=0) if depth else b"text"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(lambda: fakes.zip_of({"a.txt": fakes.noise(999)})[:300], "damaged", id="cut zip"),
        pytest.param(lambda: fakes.tar_of({"a.txt": fakes.noise(9999)}, "gz")[:3000], "damaged", id="cut tgz"),
        pytest.param(lambda: fakes.tar_of({"a.txt": fakes.noise(9999)})[:3000], "damaged", id="cut tar"),
        pytest.param(lambda: b"\x28\xb5\x2f\xfd" + b"\xff" * 99, "damaged", id="bad zstd"),
        pytest.param(encrypted_zip, "encrypted", id="encrypted"),
        pytest.param(lambda: b"7z\xbc\xaf\x27\x1c\0\4", "cannot unpack 7z", id="7z"),
        pytest.param(lambda: nested(9), "nested", id="nested"),
        pytest.param(lambda: gzip.compress(bytes(1 << 20)) * 100, "expands", id="bomb"),
    ],
)
def test_what_cannot_be_read_is_a_finding_that_can_be_allowed(repo, content, cause):
    repo.commit({"archive": content()})
    [finding] = repo.findings()
    assert (finding["rule"], finding["path"]) == ("unreadable-archive", "archive")
    assert cause in finding["message"]
    repo.gate("allow", finding["fingerprint"], check=True)
    assert repo.findings() == []


def test_files_past_a_commits_memory_are_still_compared_and_read(repo):
    old, new, large = (f"{fakes.github_token(number)}\n" for number in range(3))
    repo.commit({"small": old})
    ballast = {f"a{number}": f"{number} plain words\n" * 1_000_000 for number in range(4)}
    repo.commit({**ballast, "small": old + new, "tall": "words\n" * 5000 + large})
    found = [(finding["path"], finding["line"]) for finding in repo.findings("--range", "HEAD^!")]
    assert found == [("small", 2), ("tall", 5001)]


def test_members_that_do_not_fit_in_memory_are_still_read(repo):
    bulk = random.Random(0).randbytes(1 << 16) * 300
    repo.commit({"a.zip": fakes.zip_of({"bulk.bin": bulk, "last.txt": f"x\n{fakes.github_token()}\n"})})
    assert [(finding["member"], finding["line"]) for finding in repo.findings()] == [("last.txt", 2)]


_NAMES = st.lists(st.text("abcé ", min_size=1, max_size=45).map("x{}x".format), min_size=1, max_size=4).map("/".join)


@given(
    st.dictionaries(_NAMES, st.binary(max_size=1500), max_size=5),
    st.sampled_from([tarfile.PAX_FORMAT, tarfile.GNU_FORMAT, tarfile.USTAR_FORMAT]),
)
def test_the_tar_reader_agrees_with_tarfile(files, layout):
    try:
        archive = fakes.tar_of(files, layout=layout)
    except ValueError:  # a name too long for USTAR
        return
    members = dict(Unpacker(Shelf()).unpack("tar", "a.tar", archive + b"trailing words"))
    assert b"trailing words" in members.pop(tar.METADATA)
    with tarfile.open(fileobj=io.BytesIO(archive)) as reference:
        assert members == {member.name: reference.extractfile(member).read() for member in reference}
