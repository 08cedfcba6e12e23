"""Ranges, the index and files."""

import os

import pytest

from support import fakes

LINE = f"see {fakes.github_token()}\n"


def test_a_finding_says_what_and_where(repo):
    commit = repo.commit({"src/a.py": f"one\n{LINE}"})
    report = repo.scan()
    [finding] = report["findings"]
    place = {"plugin": "secrets", "rule": "github-pat", "where": "content", "commit": commit, "path": "src/a.py"}
    assert finding.items() >= (place | {"line": 2}).items()
    assert (report["status"], report["errors"], report["scanned"]["commits"]) == (1, [], 1)
    assert report["scanned"]["bytes"] > len(LINE)


@pytest.mark.parametrize(
    ("revisions", "commits", "found"),
    [
        ("HEAD", 3, 1),
        ("HEAD~..HEAD", 1, 0),
        ("HEAD~2..", 2, 1),
        ("HEAD..HEAD", 0, 0),
        ("--all", 3, 1),
        ("-n 1 HEAD", 1, 0),
        ("HEAD --not --remotes", 1, 0),
        ("HEAD --author='Nobody Here'", 0, 0),
        ("origin/main...HEAD", 1, 0),
    ],
)
def test_a_range_is_any_rev_list_arguments(repo, revisions, commits, found):
    repo.commit()
    repo.commit({"a.txt": LINE})
    repo.add_remote()
    repo.git("push", "-q", "origin", "main")
    repo.commit({"b.txt": "fine\n"})
    report = repo.scan("--range", revisions)
    assert (report["scanned"]["commits"], len(report["findings"]), report["errors"]) == (commits, found, [])


@pytest.mark.parametrize(
    "revisions", ["nope", "a.txt", "", "'HEAD", "--quiet HEAD", "--count HEAD", "--objects HEAD", "--output=x HEAD"]
)
def test_a_range_that_cannot_be_listed_is_never_clean(repo, revisions):
    repo.commit({"a.txt": LINE})
    report = repo.scan("--range", revisions)
    assert (report["status"], len(report["errors"])) == (2, 1)
    assert not (repo.path / "x").exists()


def test_with_no_argument_it_scans_what_is_not_pushed(repo):
    repo.commit({"old.txt": LINE})
    assert len(repo.findings("--private")) == 1
    repo.add_remote()
    repo.git("push", "-q", "origin", "main")
    repo.commit({"new.txt": f"{fakes.github_token(1)}\n"})
    assert [finding["path"] for finding in repo.findings("--private")] == ["new.txt"]


def test_an_unborn_branch_has_nothing_to_push(repo):
    assert repo.gate("scan").returncode == 0


def test_staged_reads_the_index_not_the_work_tree(repo):
    repo.stage({"sub/staged.txt": LINE, "other/clean.txt": "fine\n"})
    repo.write({"sub/staged.txt": "fine\n", "other/clean.txt": LINE, "intended.txt": LINE})
    repo.git("add", "--intent-to-add", "intended.txt")
    [finding] = repo.findings("--staged", cwd=repo.path / "other")
    assert (finding["path"], finding["commit"]) == ("sub/staged.txt", None)


def test_directories_are_read_without_what_git_ignores(repo):
    repo.write({".gitignore": "build/\n", "build/a.txt": LINE, "src/b.txt": LINE})
    assert [finding["path"] for finding in repo.findings(".")] == ["src/b.txt"]
    assert [finding["path"] for finding in repo.findings("build")] == ["build/a.txt"]
    assert [finding["path"] for finding in repo.findings("b.txt", cwd=repo.path / "src")] == ["src/b.txt"]


def test_files_need_no_repository(sandbox):
    (sandbox.root / "loose").mkdir()
    (sandbox.root / "loose/a.txt").write_text(LINE)
    assert "loose/a.txt:1" in sandbox.gate("scan", "loose").stdout
    assert sandbox.gate("scan", "/dev/stdin", stdin=LINE).returncode == 1
    for args, cause in ((["missing"], "no file missing"), (["--staged"], "not a git repository")):
        result = sandbox.gate("scan", *args)
        assert (result.returncode, cause in result.stderr) == (2, True)


def test_odd_paths_are_scanned_and_stay_text(repo):
    repo.commit({os.fsdecode(b"caf\xe9 \x1b[31m\n:x.txt"): LINE})
    assert "caf\\udce9 \\x1b[31m\\n:x.txt:1" in repo.gate("scan", "--range", "HEAD").stdout


def test_a_message_in_another_encoding(repo):
    repo.write({".git/message": "Für Müllerwerk".encode("latin-1")})
    repo.git("-c", "i18n.commitEncoding=ISO-8859-1", "commit", "-q", "--allow-empty", "-F", ".git/message")
    assert len(repo.findings(env={"GATE_TERMS": "müllerwerk"})) == 1


def test_git_settings_do_not_change_the_result(repo):
    repo.commit({"sub/a.txt": LINE})
    for setting in ("color.ui always", "diff.relative true", "diff.renames copies", "log.showSignature true"):
        repo.git("config", *setting.split())
    (repo.path / "other").mkdir()
    assert [finding["path"] for finding in repo.findings(cwd=repo.path / "other")] == ["sub/a.txt"]


def test_sha256_bare_and_worktree_repositories(sandbox):
    repo = sandbox.repo("wide", "--object-format=sha256")
    repo.commit({"a.txt": LINE})
    repo.git("clone", "-q", "--bare", ".", sandbox.root / "bare.git")
    repo.git("worktree", "add", "-q", sandbox.root / "tree")
    for place in ("wide", "wide/.git", "bare.git", "tree"):
        assert len(repo.findings(cwd=sandbox.root / place)) == 1


def test_a_shallow_boundary_could_not_be_scanned(repo):
    for number in range(3):
        repo.commit({"a.txt": f"{number}\n"})
    repo.git("clone", "-q", "--depth=2", f"file://{repo.path}", clone := repo.sandbox.root / "shallow")
    report = repo.scan(cwd=clone)
    assert report["status"] == 2
    assert "git fetch --unshallow" in report["errors"][0]
    assert repo.findings("--range", "HEAD~..HEAD", cwd=clone) == []


def test_a_partial_clone_fetches_its_blobs_at_once(repo):
    for number in range(5):
        repo.commit({"a.txt": LINE if number == 1 else f"{number}\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", f"file://{repo.path}", clone := repo.sandbox.root / "partial")
    packs = len(list(clone.glob(".git/objects/pack/*.pack")))
    assert len(repo.findings(cwd=clone)) == 1
    assert len(list(clone.glob(".git/objects/pack/*.pack"))) == packs + 1


@pytest.mark.parametrize("damage", [os.unlink, lambda path: os.truncate(path, 30)], ids=["missing", "corrupt"])
def test_an_unreadable_object_could_not_be_scanned(repo, damage):
    repo.commit({"a.txt": fakes.noise(5000)})
    blob = repo.git("rev-parse", "HEAD:a.txt")
    (path := repo.path / ".git/objects" / blob[:2] / blob[2:]).chmod(0o600)
    damage(path)
    assert repo.scan()["status"] == 2


def test_without_git_nothing_is_clean(repo):
    repo.commit()
    result = repo.gate("scan", "--range", "HEAD", env={"PATH": repo.sandbox.env["PATH"].split(":")[0]})
    assert (result.returncode, "cannot run git" in result.stderr) == (2, True)


@pytest.mark.parametrize(("revisions", "found"), [("zephyrine --not main", 1), ("main --not zephyrine", 0)])
def test_only_the_included_refs_have_their_names_read(repo, revisions, found):
    repo.commit()
    repo.git("branch", "zephyrine")
    assert len(repo.findings("--range", revisions, env={"GATE_TERMS": "zephyrine"})) == found
