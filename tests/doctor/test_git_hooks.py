"""The commit and push hooks, working and in each way of not working."""

import shutil

import pytest

from support.doctor import about, examine, failures, follow
from support.hooks import assert_guarded, snapshot, use_newest_git, write_script

HOOKS = ("pre-commit", "commit-msg", "pre-push")
FRAMEWORK = """
repos:
  - repo: local
    hooks:
      - {id: NAME, name: own, language: system, entry: sh -c 'touch "$HOME/ran"', always_run: true}
"""
OWN = 'touch "$HOME/ran"'


def states(checks):
    return [about(checks, hook)["state"] for hook in HOOKS]


def own_scripts(repo):
    for hook in (*HOOKS, "reference-transaction", "post-index-change"):
        write_script(repo.path / ".git/hooks" / hook, OWN)
    repo.gate("install", check=True)


def tracked_directory(repo):
    for hook in (*HOOKS, "reference-transaction", "post-index-change"):
        write_script(repo.path / "hooks" / hook, OWN)
    repo.git("config", "core.hooksPath", "hooks")
    repo.gate("install", check=True)


def framework(repo):
    repo.commit({".pre-commit-config.yaml": FRAMEWORK})
    repo.run("pre-commit", "install", *(f"--hook-type={hook}" for hook in HOOKS), check=True)
    repo.gate("install", check=True)


def config_hooks(repo):
    use_newest_git(repo.sandbox)
    repo.gate("install", "--global", check=True)
    for hook in HOOKS:
        write_script(repo.path / ".git/hooks" / hook, OWN)
        repo.git("config", "--global", "--add", "hook.own.event", hook)
    repo.git("config", "--global", "hook.own.command", f"{OWN} #")


@pytest.mark.parametrize("install", [own_scripts, tracked_directory, framework, config_hooks])
def test_the_hooks_are_proved_with_nothing_changed_and_no_other_hook_run(repo, sandbox, install):
    repo.commit({"README.md": "# Project\n"})
    remote = repo.add_remote()
    repo.write({"README.md": "Not staged.\n"})
    install(repo)
    (sandbox.home / "ran").unlink(missing_ok=True)
    (temporary := sandbox.root / "tmp").mkdir()
    before = snapshot(repo.path, remote.path)

    checks = examine(repo, env={"TMPDIR": str(temporary)})

    assert (states(checks), failures(checks)) == (["ok"] * 3, [])
    assert snapshot(repo.path, remote.path) == before
    assert not (sandbox.home / "ran").exists()
    assert not any(temporary.iterdir())


def test_variables_that_name_the_repository_do_not_draw_the_rehearsal_there(guarded):
    git_dir, before = guarded.path / ".git", snapshot(guarded.path)
    env = {"GIT_DIR": str(git_dir), "GIT_WORK_TREE": str(guarded.path), "GIT_INDEX_FILE": str(git_dir / "index")}
    assert states(examine(guarded, env=env)) == ["ok"] * 3
    assert snapshot(guarded.path) == before


def test_settings_for_real_pushes_do_not_spoil_the_rehearsal(guarded):
    for setting in ("push.gpgSign true", "commit.gpgSign true", "push.pushOption ci.skip", "protocol.allow never"):
        guarded.git("config", "--global", *setting.split())
    (guarded.path / "inner").mkdir()
    assert states(examine(guarded, cwd=guarded.path / "inner")) == ["ok"] * 3


DISPLACED = [
    ("rm .git/hooks/pre-push", "not installed"),
    ("chmod -x .git/hooks/pre-push", "not executable"),
    ("cd .git/hooks; mv pre-push pre-push.old; echo true >pre-push; chmod +x pre-push", "moved gate's hook aside"),
    ("git config core.hooksPath .husky/_", "core.hooksPath, in"),
    ("git config --global core.hooksPath /dev/null", "sends git to /dev/null"),
    ("git config extensions.worktreeConfig true; git config --worktree core.hooksPath none", "config.worktree"),
    ("git config core.hooksPath none; gate install; rm -r ~/.local/state/gate/hooks/*/gate-forwarder", "has gone"),
]
DISABLED = [
    ("sed -i.bak 's/ || exit$//' .git/hooks/pre-push", "edited"),
    ("git config --global hook.pre-push.enabled false", "switched off by hook.pre-push.enabled"),
]


@pytest.mark.parametrize("damage", dict(DISPLACED))
def test_a_config_hook_stands_in_for_a_displaced_one(repo, damage):
    use_newest_git(repo.sandbox)
    repo.commit({"README.md": "# Project\n"})
    repo.gate("install", check=True)
    repo.run("sh", "-ec", damage, check=True)
    assert about(examine(repo), "pre-push")["state"] == "ok"
    assert_guarded(repo, repo.add_remote())


@pytest.mark.parametrize(("damage", "cause"), DISPLACED + DISABLED)
def test_each_cause_is_named_and_its_fix_works(request, guarded, damage, cause):
    if (damage, cause) in DISPLACED:
        request.getfixturevalue("old_git")
    guarded.run("sh", "-ec", damage, check=True)
    check = about(examine(guarded), "pre-push")
    assert (check["state"], cause in check["message"]) == ("failed", True), check
    follow(guarded, check)
    assert_guarded(guarded, guarded.add_remote())


def test_a_setting_in_the_environment(old_git, guarded):
    env = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.hooksPath", "GIT_CONFIG_VALUE_0": "/dev/null"}
    assert "GIT_CONFIG_*" in about(examine(guarded, env=env), "pre-push")["fix"]


def test_a_config_hook_that_is_switched_off(repo):
    use_newest_git(repo.sandbox)
    repo.gate("install", "--global", check=True)
    repo.git("config", "hook.gate-pre-push.enabled", "false")
    checks = examine(repo)
    assert states(checks) == ["ok", "ok", "failed"]
    follow(repo, about(checks, "pre-push"))
    assert_guarded(repo, repo.add_remote())


@pytest.mark.parametrize(("body", "cause"), [("exit 0", "got through"), ("exit 1", "cannot scan"), (None, "has gone")])
def test_the_program_that_the_hooks_name_is_the_one_that_is_tried(repo, sandbox, body, cause):
    (other := sandbox.root / "other/gate").parent.mkdir()
    shutil.copy(shutil.which("gate", path=sandbox.env["PATH"]), other)
    repo.run(other, "install", check=True)
    write_script(other, body) if body else other.unlink()
    checks = examine(repo)
    assert states(checks) == ["failed"] * 3
    assert all(cause in about(checks, hook)["message"] for hook in HOOKS)


def test_the_framework_alone_does_not_cover_a_push(repo):
    repo.commit({".pre-commit-config.yaml": FRAMEWORK.replace("NAME", "gate-pre-push")})
    repo.run("pre-commit", "install", "--hook-type=pre-push", check=True)
    check = about(examine(repo), "pre-push")
    assert (check["state"], "Only the pre-commit framework" in check["message"]) == ("failed", True)


def test_another_worktree_can_be_unguarded(old_git, guarded, sandbox):
    for name in ("second", "deleted"):
        guarded.git("worktree", "add", "-q", sandbox.root / name)
    shutil.rmtree(sandbox.root / "deleted")
    guarded.git("config", "extensions.worktreeConfig", "true")
    guarded.git("-C", sandbox.root / "second", "config", "--worktree", "core.hooksPath", "none")
    [check] = failures(examine(guarded))
    assert check["subject"].endswith("/second")
    follow(guarded, check)
    assert not failures(examine(guarded))


def test_when_each_hook_last_fired_in_this_worktree(guarded, sandbox):
    (other := sandbox.repo("other")).gate("install", check=True)
    other.git("commit", "-q", "--allow-empty", "-m", "Elsewhere")
    examine(guarded)
    assert about(examine(guarded), "pre-commit")["last_fired"] is None
    guarded.git("commit", "-q", "--allow-empty", "-m", "Here")
    checks = examine(guarded)
    assert [bool(about(checks, hook)["last_fired"]) for hook in HOOKS] == [True, True, False]


def test_what_only_weakens_the_hooks_is_a_warning(guarded, sandbox):
    sandbox.configure("pre_commit: remind")
    for name, command in {"p": "push --no-verify", "c": "commit -an", "dry": "push -n", "m": "commit --amend"}.items():
        guarded.git("config", f"alias.{name}", command)
    checks = examine(guarded)
    assert (states(checks), failures(checks)) == (["warning", "warning", "ok"], [])
    assert [check["subject"] for check in checks if check["subject"].startswith("alias.")] == ["alias.p", "alias.c"]


def test_a_hook_that_the_config_asks_for_must_be_installed(guarded, sandbox):
    sandbox.configure("branch_rules: true")
    assert [check["subject"] for check in failures(examine(guarded))] == ["pre-rebase"]


def test_outside_a_repository_a_new_one_is_tried(sandbox):
    [check] = failures(examine(sandbox))
    follow(sandbox, check)
    checks = examine(sandbox)
    assert (about(checks, "pre-push in a new repository")["state"], failures(checks)) == ("ok", [])


def test_the_rehearsals_variable_unlocks_nothing(guarded):
    remote = guarded.add_remote()
    result = guarded.run("git", "push", "origin", "main", env={"GATE_REHEARSAL": "1"})
    assert (result.returncode, remote.git("for-each-ref"), "GATE_REHEARSAL" in result.stderr) == (1, "", True)
