import shutil

import pytest

from support.hooks import LEAK, assert_guarded, is_live, put_on_path, snapshot, use_newest_git, write_script
from support.sandbox import BIN, Repo


def test_install_guards_pushes_and_is_idempotent(each_git, repo, remote):
    assert not is_live(repo)
    repo.gate("install", check=True)
    before = snapshot(repo.path, repo.sandbox.home)
    assert "unchanged" in repo.gate("install", check=True).stdout
    assert snapshot(repo.path, repo.sandbox.home) == before
    assert_guarded(repo, remote)


def test_dry_run_shows_a_diff_and_writes_nothing(each_git, repo):
    write_script(repo.path / ".git/hooks/pre-push", "echo a private remark")
    before = snapshot(repo.path, repo.sandbox.home)
    shown = repo.gate("install", "--dry-run", check=True).stdout
    assert f"+++ {repo.path}/.git/hooks/pre-push" in shown and f"+gate='{BIN}/gate'" in shown
    assert "rename to" in shown and "private remark" not in shown
    assert snapshot(repo.path, repo.sandbox.home) == before


def test_caches_are_warmed_by_install_and_not_by_a_dry_run(repo, remote):
    cache = repo.sandbox.root / "cold"
    repo.sandbox.env["XDG_CACHE_HOME"] = str(cache)
    repo.gate("install", "--dry-run", check=True)
    assert not cache.exists()
    repo.gate("install", check=True)
    repo.stage({"a.txt": "a\n"})
    assert repo.run("git", "commit", "-qm", "A", check=True).output == ""
    assert repo.run("git", "push", "-q", "origin", "main", check=True).output == ""


def test_uninstall_restores_what_was_there(each_git, repo, remote):
    hooks = repo.path / ".git/hooks"
    write_script(hooks / "pre-push", "true", 0o710)
    write_script(hooks / "commit-msg", "false", 0o644)
    (hooks / "pre-commit").symlink_to("../../missing")
    before = snapshot(hooks), (repo.path / ".git/config").read_bytes()
    repo.gate("install", check=True)
    repo.git("commit", "--allow-empty", "-m", "Hooks that git would not run still do not run")
    repo.git("push", "origin", "main")
    repo.gate("uninstall", check=True)
    assert (snapshot(hooks), (repo.path / ".git/config").read_bytes()) == before
    assert not (repo.path / ".git/hooks.before-gate").exists() and not is_live(repo)
    assert "unchanged" in repo.gate("uninstall", check=True).stdout


def test_an_existing_hook_keeps_its_name_neighbours_input_and_status(repo, remote):
    hooks, log = repo.path / ".git/hooks", repo.sandbox.root / "log"
    write_script(hooks / "dispatch", 'exec "$0.d/record" "$(basename "$0")" "$@"')
    write_script(hooks / "pre-push.d/record", f'{{ echo "$@"; cat; }} >{log}; exit ${{STATUS:-0}}')
    (hooks / "pre-push").symlink_to("dispatch")
    repo.commit()
    repo.git("branch", "other")
    repo.git("push", "--dry-run", "origin", "main", "other")
    expected = log.read_text()
    log.unlink()
    repo.gate("install", check=True)
    assert repo.run("git", "push", "origin", "main", env={"STATUS": "3"}).returncode
    repo.git("push", "origin", "main", "other")
    assert log.read_text() == expected
    assert repo.run(hooks / "pre-push", "origin", remote.path, env={"STATUS": "3"}).returncode == 3


def test_one_script_linked_under_several_names(repo):
    hooks = repo.path / ".git/hooks"
    write_script(hooks / "pre-commit", 'basename "$0" >>~/ran')
    for name in ("commit-msg", "post-commit"):
        (hooks / name).symlink_to("pre-commit")
    before = snapshot(hooks)
    repo.gate("install", check=True)
    repo.git("commit", "--allow-empty", "-m", "A")
    assert (repo.sandbox.home / "ran").read_text().split() == ["pre-commit", "commit-msg", "post-commit"]
    repo.gate("uninstall", check=True)
    assert snapshot(hooks) == before and not (repo.path / ".git/hooks.before-gate").exists()


def test_a_symlink_into_the_work_tree_is_not_written_through(repo):
    write_script(repo.path / "scripts/check", "echo checked >&2")
    repo.commit()
    (repo.path / ".git/hooks/pre-commit").symlink_to("../../scripts/check")
    repo.gate("install", check=True)
    assert "checked" in repo.run("git", "commit", "--allow-empty", "-m", "A", check=True).output
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize("order", ["lfs first", "gate first", "config hooks"])
def test_lfs_uploads_from_clean_pushes_only(order, sandbox, repo, remote):
    put_on_path(sandbox, "git-lfs")
    repo.git("lfs", "install", *(["--skip-repo"] if order == "gate first" else []))
    if order == "config hooks":
        use_newest_git(sandbox)
    repo.gate("install", *(["--global"] if order == "config hooks" else []), check=True)
    repo.commit({".gitattributes": "*.bin filter=lfs\n", "a.bin": "one\n"})
    repo.git("push", "origin", "main")
    uploaded = snapshot(remote.path / "lfs/objects")
    assert len(uploaded) == 1
    repo.commit({"b.bin": "two\n", **LEAK})
    assert "push refused" in repo.run("git", "push", "origin", "main").output
    assert snapshot(remote.path / "lfs/objects") == uploaded


def test_hooks_need_no_path_and_fail_closed_when_gate_has_gone(repo, remote):
    program = repo.sandbox.root / 'it\'s $(touch pwned) "here"' / "gate"
    program.parent.mkdir()
    shutil.copy(BIN / "gate", program)
    repo.run(program, "install", check=True)
    repo.sandbox.env["PATH"] = repo.sandbox.env["PATH"].partition(":")[2]
    assert_guarded(repo, remote)
    program.unlink()
    result = repo.run("git", "push", "origin", "main")
    assert result.returncode and "has gone" in result.stderr and "gate install" in result.stderr
    assert not is_live(repo) and not (repo.path / "pwned").exists()
    repo.run(BIN / "gate", "install", check=True)
    assert is_live(repo)


def test_installing_from_one_worktree_covers_all(sandbox, repo, remote):
    repo.commit()
    repo.git("worktree", "add", "../second")
    second = Repo(sandbox, sandbox.root / "second")
    second.gate("install", check=True)
    assert_guarded(second, remote, "second")
    assert_guarded(repo, remote)


def test_a_bare_repository_is_guarded_when_it_pushes(sandbox, repo):
    repo.commit(LEAK)
    sandbox.run("git", "clone", "--bare", repo.path, "bare.git", check=True)
    bare = Repo(sandbox, sandbox.root / "bare.git")
    mirror = bare.add_remote("mirror")
    bare.gate("install", check=True)
    assert is_live(bare) and "push refused" in bare.run("git", "push", "--mirror", "mirror").output
    assert mirror.git("for-each-ref") == ""


@pytest.mark.parametrize("how", ["core.hooksPath", "symlink"])
def test_a_tracked_hooks_directory_is_not_written_to(how, repo, remote):
    for hook in ("pre-push", "post-commit"):
        write_script(repo.path / ".githooks" / hook, f"echo {hook} >>~/ran")
    repo.commit()
    if how == "symlink":
        shutil.rmtree(repo.path / ".git/hooks")
        (repo.path / ".git/hooks").symlink_to("../.githooks")
    else:
        repo.git("config", "core.hooksPath", ".githooks")
    config = (repo.path / ".git/config").read_text()
    repo.gate("install", check=True)
    assert "unchanged" in repo.gate("install", check=True).stdout
    assert repo.git("status", "--porcelain", "--ignored") == ""
    assert_guarded(repo, remote)
    assert (repo.sandbox.home / "ran").read_text().split() == ["post-commit", "pre-push", "post-commit"]
    repo.gate("uninstall", check=True)
    assert (repo.path / ".git/config").read_text() == config


def test_an_edited_or_replaced_hook_is_not_live_and_is_never_lost(old_git, repo):
    hook = repo.path / ".git/hooks/pre-push"
    write_script(hook, "echo first")
    repo.gate("install", check=True)
    hook.write_text(hook.read_text().replace("scan() {", "exit 0\nscan() {"))
    assert not is_live(repo)
    assert "has been edited" in repo.gate("install", check=True).stderr
    hook.chmod(0o644)
    assert not is_live(repo)
    write_script(hook, "echo second")
    repo.gate("install", check=True)
    assert is_live(repo)
    repo.gate("uninstall", check=True)
    assert "second" in hook.read_text()
    assert "first" in (repo.path / ".git/hooks.before-gate/pre-push.saved-1").read_text()


def test_install_says_so_when_a_setting_defeats_it(old_git, repo):
    repo.git("config", "extensions.worktreeConfig", "true")
    repo.git("config", "--worktree", "core.hooksPath", "/dev/null")
    result = repo.gate("install")
    assert result.returncode == 2 and "would not run" in result.stderr


def test_bad_usage_is_explained(sandbox):
    for args, cause in (([], "not a git repository"), (["x"], "--global"), (["--global", "x"], "no directory x")):
        result = sandbox.gate("install", *args)
        assert result.returncode == 2 and cause in result.stderr


def test_a_submodule_that_is_pushed_along_is_guarded(each_git, repo, remote):
    library = repo.sandbox.repo("library")
    library.commit({"a.txt": "a\n"})
    upstream = library.add_remote()
    library.git("push", "origin", "main")
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", upstream.path, "lib")
    repo.commit()
    before = snapshot(repo.path / ".git/modules/lib/hooks")
    assert "1 submodule" in repo.gate("install", check=True).stdout
    Repo(repo.sandbox, repo.path / "lib").commit(LEAK, "Change", "--no-verify")
    repo.git("commit", "-am", "Update the library")
    assert "push refused" in repo.run("git", "push", "--recurse-submodules=on-demand", "origin", "main").output
    assert upstream.git("rev-list", "--count", "main") == "1"
    repo.gate("uninstall", check=True)
    assert snapshot(repo.path / ".git/modules/lib/hooks") == before
