import time

import pytest

from support.visibility import PUBLIC_ONLY_PLUGIN, judge_push, let_days_pass, map_path, states


@pytest.fixture
def url(repo, github):
    repo.commit()
    repo.commit({"notes.txt": "plain\n"})
    return github.add("a/plans", "private")


def listings(forge):
    return sum("/user/repos" in path for path, _ in forge.requests)


def test_a_push_refreshes_a_stale_map_first(repo, github, url):
    repo.sandbox.install_plugin("audience", PUBLIC_ONLY_PLUGIN)
    assert judge_push(repo, url).returncode == 0
    wait_for(lambda: states(repo, url) == ["private"])
    repo.commit({"notes.txt": "in-house\n"})
    assert (judge_push(repo, url).returncode, listings(github)) == (0, 1)
    github.add("a/plans", "public")
    let_days_pass(repo.sandbox, 2)
    result = judge_push(repo, url)
    assert result.returncode == 1 or "still being refreshed" in result.stderr
    assert listings(github) == 2


def test_a_failed_refresh_is_not_repeated_on_every_push(repo, github, url):
    github.faults["repos"] = [(500, {}, {})] * 9
    first = judge_push(repo, url)
    wait_for(lambda: listings(github))
    second = judge_push(repo, url)
    assert (first.returncode, second.returncode, second.stderr, listings(github)) == (0, 0, "", 1)
    assert "the map of public remotes" in first.stderr
    let_days_pass(repo.sandbox, 0.1)
    judge_push(repo, url)
    wait_for(lambda: listings(github) == 2)


def test_a_slow_forge_does_not_hold_up_the_push(repo, github, url):
    github.open.clear()
    result = judge_push(repo, url)
    assert result.returncode == 0 and "still being refreshed" in result.stderr
    github.open.set()
    wait_for(lambda: states(repo, url) == ["private"])


def test_local_and_pinned_remotes_need_no_refresh(repo, github, url):
    repo.gate("visibility", "set", url, "private", check=True)
    before = map_path(repo.sandbox).read_text()
    assert [judge_push(repo, each).returncode for each in (url, repo.add_remote().path)] == [0, 0]
    assert (github.requests, map_path(repo.sandbox).read_text()) == ([], before)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
