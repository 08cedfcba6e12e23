"""Only what is new is reported."""

import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.core.scan.novelty import changed_regions
from support import fakes
from support.carriers import FILLER

LINE = f'token = "{fakes.github_token()}"\n'
LAST = ("--range", "HEAD~..HEAD")


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"a.py": f"import os\n{LINE}{FILLER}"}, id="a line above"),
        pytest.param({"a.py": f"    {LINE}{FILLER}"}, id="indented"),
        pytest.param({"a.py": f"{LINE}{FILLER}".replace("\n", "\r\n")}, id="CRLF"),
        pytest.param({"a.py": f"\ufeff{LINE}{FILLER}"}, id="byte order mark"),
        pytest.param({"a.py": f"{LINE}{FILLER}".encode("utf-16")}, id="UTF-16"),
        pytest.param({"a.py": FILLER + LINE}, id="moved down"),
        pytest.param({"a.py": None, "b.py": LINE + FILLER}, id="renamed"),
        pytest.param({"a.py": None, "b.py": f"# new\n{LINE}"}, id="renamed and edited"),
        pytest.param({"a.py": FILLER, "b.py": LINE}, id="moved to another file"),
        pytest.param({"a.py": None}, id="deleted"),
    ],
)
def test_an_old_line_is_not_this_commits(repo, files):
    first = repo.commit({"a.py": LINE + FILLER})
    repo.commit(files)
    assert [finding["commit"] for finding in repo.findings()] == [first]


def test_a_new_secret_beside_an_old_one_is_reported_on_its_line(repo):
    repo.commit({"a.py": FILLER + LINE})
    repo.commit({"a.py": f"{FILLER}{LINE}other = '{fakes.github_token(1)}'\n"})
    assert [(finding["path"], finding["line"]) for finding in repo.findings(*LAST)] == [("a.py", 402)]


def test_a_replaced_key_is_new_though_its_first_and_last_lines_are_not(repo):
    repo.commit({"a.txt": FILLER + fakes.pem("RSA PRIVATE KEY") + FILLER})
    repo.commit({"a.txt": FILLER + fakes.pem("RSA PRIVATE KEY", seed=1) + FILLER})
    assert len(repo.findings(*LAST)) == 1


def test_a_merge_is_not_blamed_for_what_a_parent_brings(repo):
    repo.commit({"a.py": FILLER})
    repo.git("switch", "-qc", "side")
    side = repo.commit({"a.py": LINE + FILLER})
    repo.git("switch", "-q", "main")
    repo.commit({"a.py": f"{FILLER}# end\n"})
    repo.git("merge", "-q", "--no-commit", "side")
    assert repo.findings("--staged") == []
    repo.commit(message="Merge")
    assert [finding["commit"] for finding in repo.findings()] == [side]


def test_an_archive_is_compared_member_by_member(repo):
    repo.commit({"a.zip": fakes.zip_of({"old.py": LINE, "other.py": "1\n"})})
    repo.commit({"a.zip": fakes.zip_of({"old.py": f"# top\n{LINE}", "other.py": f"1\n'{fakes.github_token(1)}'\n"})})
    [finding] = repo.findings(*LAST)
    assert (finding["path"], finding["member"], finding["line"]) == ("a.zip", "other.py", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_line_and_fingerprint_do_not_depend_on_how_the_file_was_saved(repo, encoding, ending):
    text = f"Über\n\n{LINE}"
    repo.write({"clean.txt": text, "saved.txt": text.replace("\n", ending).encode(encoding)})
    clean, saved = repo.findings("clean.txt", "saved.txt")
    assert (saved["line"], saved["fingerprint"]) == (3, clean["fingerprint"])


def test_an_encoded_secret_is_reported_on_the_line_of_its_encoding(repo):
    repo.commit({"a.yaml": b"one: 1\ntwo: " + base64.b64encode(f"a\nb\n{LINE}".encode()) + b"\n"})
    assert [finding["line"] for finding in repo.findings()] == [2]


@given(st.randoms(use_true_random=False), st.integers(0, 600), st.integers(0, 12))
def test_every_new_line_lies_in_a_changed_region(random, length, edits):
    lines = [b"%d %s\n" % (random.randrange(40), b"x" * random.randrange(90)) for _ in range(length)]
    old = b"".join(lines)
    for edit in range(edits):
        at = random.randrange(len(lines) + 1)
        lines[at : at + random.randrange(4)] = random.choice(([], [b"new %d\n" % edit], [b"joined %d" % edit]))
    new = b"".join(lines)

    regions = changed_regions(new, old)

    searched = {line for start, end in regions for line in new[start:end].split(b"\n")}
    assert set(new.split(b"\n")) - set(old.split(b"\n")) - {b""} <= searched
    assert [offset for region in regions for offset in region] == sorted(o for region in regions for o in region)
