"""Protected branches in the pre-push and pre-rebase hooks, through real git."""

import pytest


@pytest.fixture
def guarded(live):
    """The remote's main is one commit ahead of the local one, and feature/x one more."""
    live.commit({"a": "a"})
    live.git("push", "-q", "origin", "HEAD:main")
    live.commit({"b": "b"})
    live.sandbox.configure("branch_rules: true")
    live.gate("install", check=True)
    return live


def remote_refs(repo):
    return repo.git("ls-remote", "origin")


def test_they_are_off_by_default(live):
    live.commit({"a": "a"})
    live.git("push", "-q", "origin", "HEAD:main")
    live.git("push", "-q", "origin", "+main")
    live.git("rebase", "-q", "feature/x", "main")


@pytest.mark.parametrize(
    ("refspecs", "rule"),
    [
        ("HEAD:main", "push-protected"),
        ("feature/x HEAD:refs/heads/release/1", "push-protected"),
        ("+main", "push-force"),
        (":main", "push-delete"),
    ],
)
def test_a_refused_push_sends_nothing(guarded, refspecs, rule):
    before = remote_refs(guarded)
    result = guarded.run("git", "push", "origin", *refspecs.split())
    assert result.returncode and rule in result.stderr and remote_refs(guarded) == before


def test_other_refs_are_free(guarded):
    guarded.git("tag", "prod")
    for refspec in ("feature/x", "+main:feature/x", ":feature/x", "HEAD:refs/heads/feature/main", "prod"):
        guarded.git("push", "-q", "origin", refspec)


def test_the_tiers_apply(guarded):
    guarded.sandbox.configure("branch_rules: true\nrules: {push-protected: off}")
    guarded.git("push", "-q", "origin", "HEAD:main")
    assert "push-force" in guarded.run("git", "push", "origin", "+main").stderr


@pytest.mark.parametrize(
    ("current", "args"),
    [("main", "feature/x"), ("feature/x", "feature/x main"), ("main", "--root -f"), ("main", "--onto feature/x HEAD")],
)
def test_a_protected_branch_is_not_rebased(guarded, current, args):
    guarded.git("switch", "-q", "main")
    tip = guarded.commit({"c": "c"})
    guarded.git("switch", "-q", current)
    result = guarded.run("git", "rebase", *args.split())
    assert result.returncode and "rebase-protected" in result.stderr
    assert guarded.git("rev-parse", "main").strip() == tip


def test_catching_up_and_other_rebases_go_ahead(guarded):
    guarded.git("switch", "-q", "main")
    guarded.commit({"c": "c"})
    guarded.git("pull", "-q", "--rebase")
    guarded.git("rebase", "-q", "main", "feature/x")
    guarded.git("switch", "-q", "--detach", "main")
    guarded.git("rebase", "-q", "--root", "-f")


def test_a_repository_can_ask_for_them(live):
    live.commit({".gate.yaml": "branch_rules: true\nprotected_branches: [feature/*]\n"})
    live.gate("install", check=True)
    assert "push-protected" in live.run("git", "push", "origin", "feature/x").stderr
    assert "rebase-protected" in live.run("git", "rebase", "--root", "-f").stderr
