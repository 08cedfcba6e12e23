import json
import os
import shutil
import time

import pytest

from support.events import deliver, event
from support.hooks import write_script
from support.sandbox import Repo


@pytest.fixture
def repo(repo):
    repo.commit({"a.txt": "a\n"})
    repo.add_remote()
    repo.git("push", "-q", "-u", "origin", "main")
    return repo


def inventory(repo, *args):
    return json.loads(repo.gate("inventory", "--json", *args, check=True).stdout)["items"]


def listed(repo, *args):
    return {(item["kind"], os.path.basename(item["name"])): item for item in inventory(repo, *args)}


def as_agent(repo, session, command):
    deliver(repo, event(repo, command, session=session))
    repo.run("sh", "-c", command, check=True)


def test_merged_and_pushed_work_is_not_listed(repo, sandbox):
    repo.git("branch", "merged")
    sandbox.repo("empty")
    sandbox.repo("local").commit({"a": "a"})
    assert sandbox.gate("inventory").stdout == "Nothing left behind in 4 repositories.\n"


def test_each_kind_is_found_once(repo, sandbox):
    repo.git("worktree", "add", "-q", "-b", "agent/OPS-12-fix-login", ".worktrees/OPS-12-fix-login")
    tree = Repo(sandbox, repo.path / ".worktrees/OPS-12-fix-login")
    tree.commit({"a.txt": "theirs\n"})
    tree.commit({"b.txt": "b\n"})
    repo.git("worktree", "add", "-q", "--detach", "../gone")
    shutil.rmtree(sandbox.root / "gone")
    repo.write({"a.txt": "stashed\n"})
    repo.git("stash", "push", "-m", "half done")
    repo.git("add", "a.txt")
    repo.write({"a.txt": "ours\n"})
    repo.git("commit", "-qam", "Ours")
    tree.run("git", "merge", "main")
    items = inventory(repo, sandbox.root, tree.path)
    assert [(item["kind"], os.path.basename(item["name"]), item["detail"], item["card"]) for item in items] == [
        ("dirty", "OPS-12-fix-login", "1 in conflict", "OPS-12"),
        ("operation", "merge", "interrupted", "OPS-12"),
        ("worktree", "OPS-12-fix-login", "on agent/OPS-12-fix-login", "OPS-12"),
        ("worktree", "gone", "its directory is gone", None),
        ("branch", "OPS-12-fix-login", "2 commits not in main", "OPS-12"),
        ("unpushed", "OPS-12-fix-login", "2 commits on no remote", "OPS-12"),
        ("unpushed", "main", "1 commit on no remote", None),
        ("stash", "stash@{0}", "On main: half done", None),
    ]
    assert "merge in .worktrees/OPS-12-fix-login" in repo.gate("inventory").stdout


@pytest.mark.parametrize("operation", ["rebase", "cherry-pick", "revert"])
def test_interrupted_operations(repo, operation):
    repo.git("switch", "-qc", "other")
    repo.commit({"a.txt": "theirs\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"a.txt": "ours\n"})
    assert repo.run("git", operation, "other").returncode
    assert [name for kind, name in listed(repo) if kind == "operation"] == [operation]


def test_commits_on_a_detached_head(repo):
    repo.git("switch", "-q", "--detach")
    assert inventory(repo) == []
    repo.commit({"b": "b"})
    assert listed(repo)["unpushed", "HEAD"]["detail"] == "1 commit on no branch"


def test_stale_goes_by_the_last_work(repo):
    then = int(time.time()) - 20 * 86400
    repo.git("switch", "-qc", "old")
    repo.commit({"b": "b"}, env={"GIT_COMMITTER_DATE": f"{then} +0000"})
    repo.git("switch", "-qc", "new")
    repo.commit({"c": "c"})
    repo.write({"odd \n name": ""})
    os.utime(repo.path / "odd \n name", (then, then))
    assert set(listed(repo, "--stale", "19")) == {("branch", "old"), ("unpushed", "old"), ("dirty", "repo")}
    assert inventory(repo, "--stale", "21") == []


def test_leftovers_are_traced_to_their_sessions(repo, sandbox):
    elsewhere = sandbox.repo("elsewhere")
    as_agent(repo, "first", "git worktree add -q ../tree -b fix")
    as_agent(elsewhere, "second", "cd ../tree\ngit commit -q --allow-empty -m Fix")
    repo.write({"a.txt": "changed\n"})
    as_agent(elsewhere, "third", f"git -C {repo.path} stash -q")
    deliver(repo, event(repo, tool="Write", paths=["new/b.txt"], writes=True, session="fourth"))
    repo.write({"new/b.txt": "b"})
    deliver(repo, event(repo, "git stash list", session="reader"), event(repo, "git stash", verdict="deny"))
    repo.git("worktree", "add", "-q", "../by-hand", "--detach")
    assert {key: item["sessions"] for key, item in listed(repo).items()} == {
        ("worktree", "tree"): ["first"],
        ("branch", "fix"): ["first", "second"],
        ("unpushed", "fix"): ["second"],
        ("stash", "stash@{0}"): ["third"],
        ("dirty", "repo"): ["fourth"],
        ("worktree", "by-hand"): [],
    }
    assert set(listed(elsewhere, "--session", "thi")) == {("stash", "stash@{0}")}


def test_changes_made_from_a_shell_are_traced_to_each_session(repo):
    as_agent(repo, "first", "echo changed > a.txt")
    as_agent(repo, "second", "touch b.txt")
    as_agent(repo, "reader", "cat a.txt b.txt 2>&1 > /dev/null")
    as_agent(repo, "bystander", "echo a > ../c.txt")
    assert listed(repo)["dirty", "repo"]["sessions"] == ["second", "first"]


def test_it_changes_nothing_and_runs_no_configured_program(repo, sandbox):
    repo.commit({".gitattributes": "* filter=spy\n"})
    repo.write({"a.txt": "b\n"})
    repo.git("stash")
    write_script(spy := sandbox.root / "spy", f"touch {sandbox.root}/ran; cat")
    for key in ("core.fsmonitor", "filter.spy.clean", "core.pager", "gpg.program"):
        repo.git("config", key, spy)
    repo.git("config", "filter.spy.required", "true")
    os.utime(repo.path / "a.txt", (1, 1))

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.path.rglob("*")}

    before = state()
    assert set(listed(repo)) == {("stash", "stash@{0}"), ("unpushed", "main")}
    assert state() == before and not (sandbox.root / "ran").exists()
    repo.git("status")
    assert (sandbox.root / "ran").exists()


def test_a_damaged_repository_is_named_and_the_rest_are_listed(repo, sandbox):
    (sandbox.repo("repo/damaged").path / ".git/HEAD").write_text("nonsense")
    repo.commit({".gitignore": "damaged\n"})
    result = sandbox.gate("inventory")
    assert result.returncode == 2 and "damaged" in result.stderr and "1 commit on no remote" in result.stdout
    assert "there is no directory nowhere" in sandbox.gate("inventory", "nowhere").stderr


def test_terms_are_masked_and_still_traced(repo):
    repo.gate("terms", "add", "Blue Heron", check=True)
    as_agent(repo, "first", "git worktree add -q .worktrees/blue-heron -b agent/blue-heron")
    assert [item["session"] for item in inventory(repo)] == ["first"]
    output = repo.gate("inventory").output + repo.gate("inventory", "--json").output
    assert "blue" not in output and "heron" not in output


def test_a_starting_session_is_briefed(repo, sandbox):
    start = event(repo, kind="start")
    first = deliver(repo, start).stdout
    assert "NOT protected" in first and "Nothing is left behind" in first
    repo.gate("install", check=True)
    other = sandbox.repo("other")
    other.write({"notes": ""})
    deliver(repo, event(other, "git status"), event(repo, "git reset --hard", verdict="deny"), event(repo, "ls"))
    assert deliver(repo, start).stdout.splitlines() == [
        "gate: this worktree is protected: each push is scanned for leaks.",
        f"In the last 7 days, agents touched 2 repositories ({repo.path}, {other.path})"
        " and issued 2 git commands: 0 asked about, 1 denied.",
        f"Left behind in {other.path}: 1 dirty tree.",
        "For the details, run: gate inventory",
    ]
    sandbox.configure("plugins: {tracking: {briefing: false}}")
    assert deliver(repo, start).stdout.strip() == ""
