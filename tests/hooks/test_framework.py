"""The hooks of `.pre-commit-hooks.yaml`, installed and run by the real pre-commit, with a third-party plugin."""

import json

import pytest

from support.fakes import github_token
from support.hooks import LEAK, is_live
from support.packaging import pip_environment, publish
from support.sandbox import Sandbox

PLUGIN = {
    "pyproject.toml": """
[project]
name = "gate-do-not-ship"
version = "1.0"
entry-points.gate.do-not-ship = "do_not_ship"
""",
    "do_not_ship.py": """
from gate.hookspecs import Finding, hookimpl


@hookimpl
def scan_commit(commit):
    for change in commit.changes:
        for line in change.added_lines():
            if "DO NOT SHIP" in line.text:
                yield Finding(
                    rule="do-not-ship", message="Marked as not for release.", path=change.path, line=line.number
                )
""",
}


@pytest.fixture(scope="session")
def framework(tmp_path_factory, shared_cache):
    """Return a config, and the settings under which all tests share the one environment that pre-commit builds."""
    sandbox = Sandbox(tmp_path_factory.mktemp("framework").resolve(), shared_cache)
    source, plugin = publish(sandbox), sandbox.repo("plugin")
    plugin.write(PLUGIN)
    ids = ("gate", "gate-commit-msg", "gate-pre-push")
    hooks = [{"id": name, "additional_dependencies": [str(plugin.path)]} for name in ids]
    config = {"repos": [{"repo": str(source.path), "rev": source.git("rev-parse", "HEAD"), "hooks": hooks}]}
    return json.dumps(config), {"PRE_COMMIT_HOME": str(sandbox.root / "store"), **pip_environment()}


@pytest.fixture
def repo(repo, framework):
    config, environment = framework
    repo.sandbox.env |= environment
    repo.commit({".pre-commit-config.yaml": config})
    repo.run("pre-commit", "install", "-t", "pre-commit", "-t", "commit-msg", "-t", "pre-push", check=True)
    return repo


def fails_with(text, result):
    return result.returncode == 1 and text in result.output


def test_commits(repo):
    repo.stage({"a.txt": "DO NOT SHIP\n"})
    assert fails_with("do-not-ship", repo.run("git", "commit", "-m", "A"))
    assert fails_with("do-not-ship", repo.run("pre-commit", "run"))
    repo.stage({"a.txt": "Ship it\n"})
    assert fails_with("commit message", repo.run("git", "commit", "-m", f"Use {github_token()}"))
    repo.git("commit", "-m", "A")


def test_runs_outside_a_commit(repo):
    repo.sandbox.configure("pre_commit: remind")
    repo.commit(LEAK)
    assert fails_with("settings.py:1", repo.run("pre-commit", "run", "--all-files"))
    repo.commit({"settings.py": None})
    repo.run("pre-commit", "run", "--all-files", check=True)
    assert fails_with("settings.py:1", repo.run("pre-commit", "run", "--from-ref", "HEAD~2", "--to-ref", "HEAD"))
    repo.run("pre-commit", "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD", check=True)
    assert fails_with("settings.py:1", repo.run("pre-commit", "run", "--hook-stage", "pre-push"))


def test_a_first_push_is_scanned_to_the_root(repo, remote):
    repo.commit({"a.txt": "DO NOT SHIP\n"})
    repo.commit({"a.txt": None})
    assert fails_with("do-not-ship", repo.run("git", "push", "origin", "main"))
    assert remote.git("for-each-ref") == ""


def test_every_ref_of_a_push_is_scanned_and_no_other(each_git, repo, remote):
    repo.git("switch", "-c", "second")
    repo.commit(LEAK)
    repo.git("switch", "main")
    repo.git("config", "alias.send", "push -q")
    for push in (["push", "origin", "main", "second"], ["-C", ".", "send", "--all", "--", "origin"]):
        assert fails_with("settings.py:1", repo.run("git", *push))
        assert remote.git("for-each-ref") == ""
    assert "gate install" in repo.run("git", "push", "-u", "origin", "main", check=True).output
    repo.commit()
    repo.git("tag", "-m", github_token(), "v1")
    assert fails_with("push refused", repo.run("git", "push", "--follow-tags"))
    assert not is_live(repo)


def test_when_the_push_cannot_be_worked_out_every_local_ref_is_scanned(repo, remote):
    repo.git("switch", "-c", "second")
    repo.commit(LEAK)
    repo.git("switch", "main")
    assert fails_with("every local branch", repo.run("git", "push", "--no-dry-run", "origin", "main", "second"))
    assert remote.git("for-each-ref") == ""


def test_gate_install_covers_what_the_framework_never_sees(repo, remote):
    repo.gate("install", check=True)
    assert "gate install" not in repo.run("git", "push", "origin", "main", check=True).output
    repo.git("tag", "-m", github_token(), "v1")
    assert fails_with("push refused", repo.run("git", "push", "origin", "v1"))
    assert remote.git("tag") == ""
