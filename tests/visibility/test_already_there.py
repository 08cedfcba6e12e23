"""Real pushes of a history that holds a secret: it is reported unless it is out already."""

import pytest

from support.fakes import github_token
from support.tools import need
from support.visibility import PUBLIC_ONLY_PLUGIN, guard_pushes


@pytest.fixture
def origin(repo):
    """A remote that has the secret already."""
    remote = repo.add_remote()
    repo.commit()
    repo.commit({"settings.py": f"token = '{github_token()}'\n"})
    repo.git("push", "-q", "origin", "main")
    guard_pushes(repo)
    repo.commit({"notes.txt": "plain\n"})
    return remote


def refused(repo, *args):
    result = repo.run("git", "push", *args)
    assert result.returncode == 0 or "push refused. 1 finding" in result.stderr, result.output
    return result.returncode != 0


def pin_public(repo, remote):
    repo.gate("visibility", "set", remote, "public", check=True)


def move_on(remote):
    tree = remote.git("rev-parse", "main^{tree}")
    remote.git("update-ref", "refs/heads/main", remote.git("commit-tree", tree, "-p", "main", "-m", "Elsewhere"))


def test_what_the_remote_has_is_not_reported_again(repo, origin):
    assert not refused(repo, "origin", "main:topic")
    assert not refused(repo, "origin", "main")
    repo.commit({"more.py": f"token = '{github_token(1)}'\n"})
    assert refused(repo, "origin", "main")


def test_another_branch_of_the_remote_counts(repo, origin):
    origin.git("branch", "old", "main~")
    assert not refused(repo, "origin", "main:old")


def test_tracking_refs_prove_nothing_after_set_url(repo, origin):
    other = repo.add_remote("other")
    repo.git("push", "--no-verify", "other", "main~2:refs/heads/main")
    move_on(other)
    repo.git("remote", "set-url", "origin", other.path)
    assert refused(repo, "origin", "main:topic")


def test_a_stale_tracking_ref_proves_nothing(repo, origin):
    origin.git("update-ref", "refs/heads/main", "main~")
    assert refused(repo, "origin", "main:topic")
    assert refused(repo, "origin", "main")


@pytest.mark.parametrize("newest_git", [False, True])
def test_a_remote_that_has_moved_on_still_has_its_past(repo, origin, newest_git):
    if newest_git:
        repo.sandbox.env["PATH"] = f"{need('newest-git').parent}:{repo.sandbox.env['PATH']}"
    move_on(origin)
    files = {path: path.read_bytes() for path in (repo.path / ".git").rglob("*") if path.is_file()}
    assert not refused(repo, "--dry-run", "origin", "main:topic")
    assert files == {path: path.read_bytes() for path in (repo.path / ".git").rglob("*") if path.is_file()}
    assert not refused(repo, "--force", "origin", "main")


def test_a_commit_that_was_rewritten_away_is_new_again(repo, origin):
    origin.git("update-ref", "refs/heads/main", "main~")  # The remote still stores it, unreachable.
    move_on(origin)
    assert refused(repo, "origin", "main:topic")
    assert refused(repo, "--force", "origin", "main")


def test_a_remote_that_cannot_answer_means_scanning_more(repo, origin):
    origin.git("config", "uploadpack.allowFilter", "nonsense")  # It takes pushes, and fails every read.
    assert repo.run("git", "ls-remote", "origin").returncode
    result = repo.run("git", "push", "origin", "main:topic")
    assert result.returncode == 1 and "would not say what it has" in result.stderr
    assert not refused(repo, "origin", "main")


def test_history_that_cannot_be_fetched_means_scanning_more(repo, origin):
    move_on(origin)
    repo.git("config", "--global", "uploadpack.packObjectsHook", "false")
    result = repo.run("git", "push", "origin", "main:topic")
    assert result.returncode == 1 and "would not say what it has" in result.stderr


def test_the_push_url_is_asked_and_not_the_fetch_url(repo, origin):
    empty = repo.sandbox.repo("empty.git", "--bare")
    repo.git("config", f"url.{empty.path}.pushInsteadOf", origin.path)
    assert refused(repo, "origin", "main")
    repo.git("config", f"url.{origin.path}.insteadOf", empty.path)  # A second rewrite would lead back.
    assert refused(repo, "origin", "main")


def test_only_a_remote_known_to_be_public_vouches_for_a_fork(repo, origin):
    repo.add_remote("fork")
    pin_public(repo, "fork")
    assert refused(repo, "fork", "main")
    pin_public(repo, "origin")
    move_on(origin)
    assert not refused(repo, "fork", "main")


def test_a_public_fetch_url_vouches_for_its_push_url(repo, origin):
    pin_public(repo, "origin")
    repo.git("remote", "set-url", "--push", "origin", repo.sandbox.repo("fork.git", "--bare").path)
    assert not refused(repo, "origin", "main")


def test_an_unknown_remote_vouches_for_nothing(repo, origin):
    repo.write({"../shell": '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n'})  # Stands in for ssh.
    (repo.sandbox.root / "shell").chmod(0o755)
    repo.sandbox.env |= {"GIT_SSH": str(repo.sandbox.root / "shell"), "GIT_SSH_VARIANT": "simple"}
    repo.git("remote", "set-url", "origin", f"git.invalid:{origin.path}")
    repo.add_remote("fork")
    assert refused(repo, "fork", "main")
    pin_public(repo, "origin")
    assert not refused(repo, "fork", "main")


def test_a_public_remote_that_is_gone_vouches_for_nothing(repo, origin):
    repo.add_remote("fork")
    pin_public(repo, "origin")
    origin.path.rename(origin.path.with_name("moved"))
    assert refused(repo, "fork", "main")


def test_what_passed_for_a_private_remote_is_new_to_a_public_one(repo):
    repo.sandbox.install_plugin("audience", PUBLIC_ONLY_PLUGIN)
    repo.add_remote(), repo.add_remote("site")
    pin_public(repo, "site")
    guard_pushes(repo)
    repo.commit({"notes.txt": "in-house\n"})
    assert not refused(repo, "origin", "main")
    result = repo.run("git", "push", "site", "main")
    assert result.returncode == 1 and "counts as public: you pinned it" in result.stderr
