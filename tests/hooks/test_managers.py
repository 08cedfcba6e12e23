"""`gate install` beside the real pre-commit framework, husky and lefthook."""

import pytest

from support.hooks import LEAK, assert_guarded, is_live, put_on_path, scans_of_a_push, use_newest_git, write_script
from support.sandbox import Repo

FRAMEWORK = ("pre-commit", "install", "-t", "pre-commit", "-t", "pre-push")
CONFIG = """
repos:
- repo: local
  hooks:
  - {id: a, name: a, language: system, entry: sh -c 'echo framework >>~/ran', always_run: true, stages: [pre-push]}
"""


@pytest.mark.parametrize("steps", ["gate framework framework", "framework gate framework", "global framework gate"])
def test_the_framework_in_any_order(steps, sandbox, repo, remote):
    repo.commit({".pre-commit-config.yaml": CONFIG})
    write_script(repo.path / ".git/hooks/pre-push", "echo original >>~/ran")
    commands = {"gate": ("gate", "install"), "global": ("gate", "install", "--global"), "framework": FRAMEWORK}
    for step in steps.split():
        repo.run(*commands[step], check=True)
    assert "unchanged" in repo.gate("install", check=True).stdout
    assert_guarded(repo, remote)
    repo.git("commit", "--allow-empty", "-m", "A kept hook's neighbours do not lead back into the framework")
    assert (sandbox.home / "ran").read_text().split()[:2] == ["original", "framework"]
    repo.gate("uninstall", check=True)
    repo.run("pre-commit", "uninstall", "-t", "pre-push", check=True)
    assert "original" in (repo.path / ".git/hooks/pre-push").read_text()


def test_the_framework_under_config_hooks_scans_once(sandbox, repo, remote):
    use_newest_git(sandbox)
    repo.commit({".pre-commit-config.yaml": CONFIG})
    repo.gate("install", "--global", check=True)
    repo.run(*FRAMEWORK, check=True)
    repo.gate("install", check=True)
    assert scans_of_a_push(repo) == 1
    repo.run(*FRAMEWORK, "--overwrite", check=True)
    assert_guarded(repo, remote)


def test_husky(each_git, sandbox, repo, remote):
    put_on_path(sandbox, "node", "husky")
    repo.commit({".husky/pre-push": 'echo "$1" $(cat) >>~/ran\n'})
    repo.run("husky", check=True)
    config = (repo.path / ".git/config").read_text()
    repo.gate("install", check=True)
    assert repo.git("status", "--porcelain") == ""
    repo.run("husky", check=True)  # as every `npm install` does
    assert_guarded(repo, remote)
    assert (sandbox.home / "ran").read_text().startswith("origin HEAD ")
    repo.git("worktree", "add", "--detach", "../second")
    assert_guarded(Repo(sandbox, sandbox.root / "second"), remote, "second")
    assert scans_of_a_push(repo) == 1
    repo.stage(LEAK)
    assert "commit refused" in repo.run("git", "commit", "-m", "Leak").stderr
    repo.gate("uninstall", check=True)
    assert (repo.path / ".git/config").read_text() == config


def test_husky_arriving_later_is_noticed(old_git, sandbox, repo, remote):
    put_on_path(sandbox, "node", "husky")
    repo.gate("install", check=True)
    repo.run("husky", check=True)
    assert not is_live(repo)
    repo.gate("install", check=True)
    assert_guarded(repo, remote)


def test_lefthook(each_git, sandbox, repo, remote):
    put_on_path(sandbox, "node", "lefthook")
    repo.commit(
        {"lefthook.yml": "commit-msg:\n  jobs: [{run: 'cat {1} >>~/ran'}]\npre-push:\n  jobs: [{run: 'true'}]\n"}
    )
    for _ in range(2):
        repo.run("lefthook", "install", check=True)
        repo.gate("install", check=True)
    repo.git("commit", "--allow-empty", "-m", "Seen by lefthook")
    assert "Seen by lefthook" in (sandbox.home / "ran").read_text()
    assert_guarded(repo, remote)
    repo.gate("uninstall", check=True)
    assert "lefthook" in (repo.path / ".git/hooks/pre-push").read_text()
    assert not (repo.path / ".git/hooks.before-gate").exists()
