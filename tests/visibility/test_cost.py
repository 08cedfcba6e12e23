"""Every hook looks up its target, so that must cost the same for a large map as for none."""

from support.visibility import judge_push

DEAR = {"json", "subprocess", "urllib.parse", "hashlib", "gate.hookspecs.forge", "gate.plugins.github"}


def test_a_large_map_loads_nothing_dear(repo, github):
    for number in range(5_000):
        github.add(f"team/app{number}", "private")
    repo.gate("visibility", "refresh", check=True)
    repo.commit()
    repo.commit({"notes.txt": "plain\n"})
    judge_push(repo, "git@127.0.0.1:team/app7.git")  # Fills the caches.
    repo.sandbox.env["PYTHONPROFILEIMPORTTIME"] = "1"

    def imported(url):
        result = judge_push(repo, url)
        assert result.returncode == 0
        return {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}

    modules = imported("git@127.0.0.1:team/app7.git")
    assert "gate.core.visibility.records" in modules
    assert not modules & DEAR
