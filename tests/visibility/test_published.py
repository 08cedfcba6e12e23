"""What the target's default branch holds already is no news to it. An outsider's address stands for any value."""

import pytest

ADDRESS = "jane.roe@" + "northwindtraders.de"
NOTE = f"Ask {ADDRESS} about it.\n"


@pytest.fixture
def remote(repo):
    repo.commit({"a.txt": "a\n"})
    remote = repo.add_remote()
    repo.gate("visibility", "set", "origin", "public", check=True)
    repo.git("push", "-u", "origin", "main")
    return remote


def is_reported(repo):
    repo.commit({"new.txt": f"Write to {ADDRESS} today.\n"})
    return bool(repo.findings("--range", "HEAD~..HEAD", "--only", "identifiers"))


@pytest.mark.parametrize(
    ("branch", "text", "reported"),
    [
        pytest.param("main", NOTE, False, id="on the default branch"),
        pytest.param("main", NOTE.upper(), False, id="in another letter case"),
        pytest.param("topic", NOTE, True, id="on another branch"),
        pytest.param("main", NOTE.replace("jane", "mary.jane"), True, id="at the end of a longer one"),
        pytest.param("main", NOTE.replace(".de", ".de.com"), True, id="at the start of a longer one"),
    ],
)
def test_only_the_whole_value_on_the_default_branch_counts(repo, remote, branch, text, reported):
    repo.commit({"old.txt": text})
    repo.git("push", "origin", f"HEAD:refs/heads/{branch}")
    assert is_reported(repo) == reported


def test_a_pushed_commit_does_not_vouch_for_itself(repo, remote):
    repo.commit({"old.txt": NOTE})
    repo.git("push", "origin", "main")
    assert len(repo.findings("--range", "HEAD", "--only", "identifiers")) == 1


@pytest.mark.parametrize("still_there", [True, False])
def test_what_came_after_the_fork_counts_only_if_the_remote_confirms_it(repo, remote, still_there):
    repo.commit({"old.txt": NOTE})
    repo.git("push", "origin", "main")
    repo.git("reset", "--hard", "HEAD~")
    if not still_there:
        remote.git("update-ref", "refs/heads/main", "main~")
    assert is_reported(repo) != still_there


def test_a_private_remote_vouches_for_nothing(repo, remote):
    repo.add_remote("backup")
    repo.commit({"old.txt": NOTE})
    repo.git("push", "backup", "main")
    assert is_reported(repo)
