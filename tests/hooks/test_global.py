import pytest

from support.hooks import LEAK, assert_guarded, is_live, scans_of_a_push, snapshot, use_newest_git, write_script


def test_new_repositories_are_guarded_until_uninstall(each_git, sandbox):
    before = snapshot(sandbox.home)
    assert "+[include]" in sandbox.gate("install", "--global", "--dry-run", check=True).stdout
    assert snapshot(sandbox.home) == before
    sandbox.gate("install", "--global", check=True)
    assert "unchanged" in sandbox.gate("install", "--global", check=True).stdout
    assert str(sandbox.home) not in (sandbox.home / ".gitconfig").read_text()
    sandbox.gate("uninstall", "--global", check=True)
    assert snapshot(sandbox.home) == before and not is_live(sandbox.repo("later"))
    sandbox.gate("install", "--global", check=True)
    repo = sandbox.repo()
    assert (repo.path / ".git/info/exclude").exists()
    assert repo.run("git", "config", "core.hooksPath").stdout == ""
    assert_guarded(repo, repo.add_remote())
    repo.stage(LEAK)
    assert "commit refused" in repo.run("git", "commit", "-m", "Leak").stderr


def test_roots_reach_existing_repositories(each_git, sandbox):
    repos = [sandbox.repo(name) for name in ("code/a", "code/deep/b", "code/a/nested")]
    before = snapshot(sandbox.root / "code")
    assert "3 existing" in sandbox.gate("install", "--global", "code", check=True).stdout
    assert all(map(is_live, repos))
    sandbox.gate("uninstall", "--global", "code", check=True)
    assert snapshot(sandbox.root / "code") == before


@pytest.mark.parametrize("tracked", [False, True])
@pytest.mark.parametrize("key", ["init.templateDir", "core.hooksPath"])
def test_the_users_own_global_hooks_keep_running(key, tracked, old_git, sandbox):
    dotfiles = sandbox.repo("dotfiles") if tracked else None
    directory = sandbox.root / "dotfiles/git"
    write_script(directory / "hooks/pre-push", "echo mine >>~/ran")
    if dotfiles:
        dotfiles.commit()
    sandbox.run("git", "config", "--global", key, directory / "hooks" if key == "core.hooksPath" else directory)
    before = snapshot(directory), (sandbox.home / ".gitconfig").read_text()
    sandbox.gate("install", "--global", check=True)
    assert "unchanged" in sandbox.gate("install", "--global", check=True).stdout
    assert not dotfiles or dotfiles.git("status", "--porcelain") == ""
    repo = sandbox.repo()
    assert_guarded(repo, repo.add_remote())
    assert (sandbox.home / "ran").read_text() == "mine\n"
    repo.gate("install", check=True)
    assert scans_of_a_push(repo) == 1
    sandbox.gate("uninstall", "--global", check=True)
    assert (snapshot(directory), (sandbox.home / ".gitconfig").read_text()) == before
    assert is_live(repo)


def test_global_and_local_together_scan_once(each_git, repo, remote):
    repo.gate("install", "--global", check=True)
    repo.gate("install", check=True)
    assert scans_of_a_push(repo) == 1


def test_config_hooks_cover_existing_repositories_unless_switched_off(sandbox, repo, remote):
    use_newest_git(sandbox)
    repo.git("config", "core.hooksPath", "/dev/null")
    sandbox.gate("install", "--global", check=True)
    assert_guarded(repo, remote)
    repo.git("config", "hook.gate-pre-push.enabled", "false")
    assert not is_live(repo)


def test_config_hooks_are_not_live_for_a_git_that_ignores_them(old_git, sandbox, repo):
    path = sandbox.env["PATH"]
    use_newest_git(sandbox)
    sandbox.gate("install", "--global", check=True)
    sandbox.env["PATH"] = path
    assert not is_live(repo)


def test_settings_added_after_gates_line_survive(sandbox):
    config = sandbox.home / ".gitconfig"
    config.rename(sandbox.home / "real")
    config.symlink_to("real")
    sandbox.gate("install", "--global", check=True)
    sandbox.run("git", "config", "--global", "--add", "include.path", "mine", check=True)
    sandbox.gate("uninstall", "--global", check=True)
    assert config.is_symlink()
    assert sandbox.run("git", "config", "--global", "--get-all", "include.path").stdout == "mine\n"
