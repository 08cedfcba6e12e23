"""Disks that are full or missing, files that are torn, and writers that die or race."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.hooks import LEAK, snapshot

DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[:8] + bytes(max(len(data) - 8, 0)),
    "one bit": lambda data: data[:-9] + bytes(byte ^ 1 for byte in data[-9:-8]) + data[-8:],
    "noise": lambda data: random.Random(0).randbytes(len(data)),
}
# Runs gate, which dies at its Nth step of putting a file in place.
DYING = """
import os, sys
steps = int(sys.argv.pop(1))
os.environ["TMPDIR"] = os.environ["XDG_CACHE_HOME"]

def step(event, args):
    global steps
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.rename", "os.remove")) and os.environ["XDG_CACHE_HOME"] not in str(args[0]):
        steps -= 1
        if not steps:
            os.kill(os.getpid(), 9)

sys.addaudithook(step)
from gate.core.cli import script
script()
"""


def rules(repo, **options):
    return sorted(finding["rule"] for finding in repo.findings(**options))


@pytest.fixture
def leaking(repo):
    repo.gate("terms", "add", "zephyrine", check=True)
    repo.commit(LEAK | {"notes.txt": "For Zephyrine\n"})
    assert len(rules(repo)) == 2
    return repo


def test_torn_caches_are_rebuilt(leaking, tmp_path):
    expected, cache = rules(leaking), tmp_path / "own-cache"
    shutil.copytree(leaking.sandbox.env["XDG_CACHE_HOME"], cache, ignore=shutil.ignore_patterns("*.tmp"))
    for path, damage in zip(sorted(cache.rglob("*")), [*DAMAGE.values()] * 10_000, strict=False):
        if path.is_file():
            path.write_bytes(damage(path.read_bytes()))
    assert rules(leaking, env={"XDG_CACHE_HOME": str(cache)}) == expected


def test_a_cache_that_cannot_be_written_only_costs_time(leaking, tmp_path):
    (tmp_path / "file").touch()
    assert rules(leaking, env={"XDG_CACHE_HOME": str(tmp_path / "file/cache")}) == rules(leaking)


def test_a_temporary_directory_that_has_gone_changes_nothing(leaking, tmp_path):
    assert rules(leaking, env={"TMPDIR": str(tmp_path / "gone")}) == rules(leaking)


@pytest.mark.parametrize("damage", ["emptied", "cut", "zeroed", "noise"])
def test_a_torn_store_stops_the_scan_and_is_left_alone(leaking, damage):
    store = leaking.sandbox.home / ".local/state/gate/terms.json"
    store.write_bytes(torn := DAMAGE[damage](store.read_bytes()))
    report = leaking.scan()
    assert (report["status"], "terms.json is damaged" in report["output"]) == (2, True)
    assert leaking.gate("terms", "add", "another").returncode == 2
    assert store.read_bytes() == torn


@pytest.mark.parametrize(
    "args",
    [("terms", "add", "another"), ("plugins", "disable", "filenames"), ("install",), ("install", "--agent", "claude")],
)
def test_a_full_disk_loses_nothing(leaking, args):
    leaking.sandbox.configure("pre_commit: block\n")
    leaking.write({".git/hooks/pre-push": "#!/bin/sh\n", ".claude/settings.json": '{"model": "any"}'})
    places = leaking.sandbox.home, leaking.path / ".git/hooks", leaking.path / ".claude"
    before = snapshot(*places)
    result = leaking.run("sh", "-c", 'trap "" XFSZ; ulimit -f 0; exec gate "$@"', "sh", *args)
    assert result.returncode == 2, result.output
    assert snapshot(*places).items() >= before.items()


def test_death_at_each_step_of_a_write_leaves_the_old_or_the_new(leaking):
    for steps in range(1, 20):
        result = leaking.run("python", "-c", DYING, steps, "terms", "add", "another")
        assert leaking.gate("terms", "list", check=True).stdout.split() in (["zephyrine"], ["zephyrine", "another"])
        if not result.returncode:
            break
    assert 2 < steps < 19


def test_death_at_each_step_of_an_install_keeps_the_old_hook_running(sandbox):
    for steps in range(1, 60):
        repo = sandbox.repo(f"repo-{steps}")
        repo.write({".git/hooks/pre-commit": "#!/bin/sh\necho theirs ran\n"})
        (repo.path / ".git/hooks/pre-commit").chmod(0o755)
        result = repo.run("python", "-c", DYING, steps, "install")
        assert repo.run("git", "commit", "--allow-empty", "-m", "One").output.count("theirs ran") == 1
        repo.gate("install", check=True)
        assert repo.run("git", "commit", "--allow-empty", "-m", "Two").output.count("theirs ran") == 1
        if not result.returncode:
            break
    assert 2 < steps < 59


def test_concurrent_writers_lose_nothing(repo):
    terms = [f"codename{letter}" for letter in "abcdefghijkl"]
    with ThreadPoolExecutor(len(terms)) as pool:
        list(pool.map(lambda term: repo.gate("terms", "add", term, check=True), terms))
    assert sorted(repo.gate("terms", "list").stdout.split()) == terms
    assert json.loads((repo.sandbox.home / ".local/state/gate/terms.json").read_text())["version"] == 1
