import pytest

from support.fakes import github_token
from support.hooks import LEAK, write_script


@pytest.fixture
def repo(repo):
    repo.gate("install", check=True)
    return repo


def refused(repo, *args, **options):
    """Run git, and return whether gate stopped it. Nothing else may."""
    result = repo.run("git", *args, **options)
    assert github_token() not in result.output
    assert bool(result.returncode) == ("commit refused" in result.output), result.output
    return bool(result.returncode)


def editor(repo, text):
    """Return the environment for an editor that types some text above git's template."""
    script = repo.sandbox.root / "editor"
    write_script(script, f'{{ echo "{text}"; cat "$1"; }} >"$1.new" && mv "$1.new" "$1"')
    return {"GIT_EDITOR": str(script)}


def test_the_first_commit(repo):
    repo.stage(LEAK)
    assert refused(repo, "commit", "-m", "First")
    repo.stage({"settings.py": "TOKEN = None\n"})
    assert not refused(repo, "commit", "-m", "First")


def test_only_what_is_being_committed_counts(each_git, repo):
    repo.commit({"settings.py": "", "other.txt": ""})
    repo.write({**LEAK, "other.txt": "one\n"})
    assert refused(repo, "commit", "-am", "All")
    assert refused(repo, "commit", "-m", "Named", "settings.py")
    assert not refused(repo, "commit", "--allow-empty", "-m", "Unstaged")
    repo.git("add", "settings.py")
    assert not refused(repo, "commit", "-m", "Another file", "other.txt")
    assert refused(repo, "commit", "--amend", "--no-edit")


def test_amending_a_leak_away_with_its_diff_below_the_scissors(repo):
    repo.commit({"other.txt": ""})
    repo.commit(LEAK)
    repo.stage({"settings.py": "TOKEN = None\n"})
    assert not refused(repo, "commit", "--amend", "-vv", env=editor(repo, "Amended"))
    repo.commit(LEAK)
    repo.stage({"settings.py": None})
    assert not refused(repo, "commit", "-v", env=editor(repo, "Remove it"))
    assert refused(repo, "commit", "-v", "--allow-empty", env=editor(repo, github_token()))


def test_comments_count_only_when_git_keeps_them(repo):
    message = f"Subject\n\n# {github_token()}"
    assert not refused(repo, "commit", "--allow-empty", env=editor(repo, message))
    assert refused(repo, "commit", "--allow-empty", "-m", message)
    assert refused(repo, "-c", "commit.cleanup=verbatim", "commit", "--allow-empty", env=editor(repo, message))
    assert refused(repo, "-c", "core.commentChar=;", "commit", "--allow-empty", env=editor(repo, message))


def test_a_merge_answers_for_its_resolution_and_message_only(repo):
    repo.commit({"shared.txt": "base\n"})
    repo.git("switch", "-c", "side")
    repo.commit({"shared.txt": "side\n", **LEAK})
    repo.git("switch", "main")
    repo.commit({"shared.txt": "main\n"})
    assert repo.run("git", "merge", "side").returncode
    repo.stage({"shared.txt": f"{github_token(1)}\n"})
    assert refused(repo, "commit", "--no-edit")
    repo.stage({"shared.txt": "both\n"})
    assert refused(repo, "commit", "-m", f"Merge {github_token()}")
    assert not refused(repo, "commit", "--no-edit")


def test_a_reminder_lets_the_commit_through_but_not_the_push(repo, remote):
    repo.sandbox.configure("pre_commit: remind")
    repo.stage(LEAK)
    assert "reminder" in repo.run("git", "commit", "-m", "Leak", check=True).stderr
    assert "push refused" in repo.run("git", "push", "origin", "main").stderr


def test_a_repository_cannot_make_it_a_reminder(repo):
    repo.stage({".gate.yaml": "pre_commit: remind\n", **LEAK})
    assert refused(repo, "commit", "-m", "Leak")


def test_a_broken_config_stops_commits_but_not_uninstall(repo):
    repo.sandbox.configure("pre_comit: remind")
    result = repo.run("git", "commit", "--allow-empty", "-m", "A")
    assert result.returncode and "pre_commit" in result.stderr
    repo.gate("uninstall", check=True)
    repo.git("commit", "--allow-empty", "-m", "A")
