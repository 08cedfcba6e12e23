"""For each place that a push can carry text: a real push is refused, and its harmless neighbour arrives."""

import pytest

from support import fakes
from support.carriers import CARRIERS

TERM = "Quillfeather-Labs"


@pytest.fixture
def guarded(repo):
    repo.remote = repo.add_remote()
    repo.commit({"README.md": "# Project\n"})
    repo.git("push", "-q", "origin", "main")
    repo.write({".git/hooks/pre-push": '#!/bin/sh\nexec gate hook pre-push "$@"\n'})
    (repo.path / ".git/hooks/pre-push").chmod(0o755)
    repo.sandbox.env["GATE_TERMS"] = TERM
    return repo


def contents(remote):
    return remote.git("for-each-ref"), remote.git("cat-file", "--batch-all-objects", "--batch-check")


@pytest.mark.parametrize("text", [fakes.github_token(), TERM], ids=["secret", "term"])
@pytest.mark.parametrize("name", CARRIERS)
def test_a_leak_is_refused_and_nothing_arrives(guarded, name, text):
    plant, where = CARRIERS[name]
    refspecs = plant(guarded, text)
    before = contents(guarded.remote)

    push = guarded.run("git", "push", "origin", *refspecs)

    assert push.returncode != 0
    assert "push refused" in push.stderr
    assert "could not scan" not in push.stderr
    assert contents(guarded.remote) == before
    assert text.lower() not in push.output.lower()
    report = guarded.scan("--range", "--all")
    assert {finding["where"] for finding in report["findings"]} == {where}
    assert len({finding["fingerprint"] for finding in report["findings"]}) == 1
    assert text.lower() not in report["output"].lower()


@pytest.mark.parametrize("name", CARRIERS)
def test_the_harmless_neighbour_arrives(guarded, name):
    refspecs = CARRIERS[name][0](guarded, "Quillfeathers-and-ghp_tokens")

    push = guarded.run("git", "push", "-q", "origin", *refspecs)

    assert (push.returncode, push.output) == (0, "")
    assert guarded.remote.git("rev-parse", *refspecs) == guarded.git("rev-parse", *refspecs)


def test_the_name_at_the_remote_counts_not_the_local_one(guarded):
    guarded.git("branch", TERM)
    assert guarded.run("git", "push", "origin", f"{TERM}:tidy").returncode == 0
    assert guarded.run("git", "push", "origin", f"main:{TERM}").returncode != 0


def test_a_leaking_ref_can_be_deleted(guarded):
    guarded.git("push", "-q", "--no-verify", "origin", f"main:{TERM}")
    guarded.git("push", "-q", "origin", f":{TERM}")
    assert TERM not in guarded.remote.git("for-each-ref")
