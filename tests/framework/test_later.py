"""`Later`, through a third-party plugin."""

PLUGIN = """
from gate.hookspecs import Finding, Later, hookimpl

seen = []

@hookimpl
def scan_commit(commit):
    seen.extend(commit.changes)
    places = [(change.path, line) for change in commit.changes for line in change.added_lines()]

    def findings():
        print("chatter")
        for path, line in places:
            if line.text == "crash":
                raise ValueError(line.text)
            yield Finding("late", f"After {len(seen)} commits.", path, line.number)

    return Later(findings)
"""


def test_promises_are_kept_after_many_commits_are_read(sandbox, repo):
    sandbox.install_plugin("slow", PLUGIN)
    commits = [repo.commit({f"{number}.txt": f"line {number}\n"}) for number in range(3)]
    found = [(each["commit"], each["path"], each["message"]) for each in repo.findings()]
    assert sorted(found) == sorted((commit, f"{n}.txt", "After 3 commits.") for n, commit in enumerate(commits))


def test_a_broken_promise_fails_the_scan_and_keeps_the_rest(sandbox, repo):
    sandbox.install_plugin("slow", PLUGIN)
    repo.commit({"a.txt": "fine\n"})
    repo.commit({"b.txt": "crash\n"})
    report = repo.scan()
    assert report["status"] == 2
    assert "plugin slow failed in scan_commit: ValueError" in report["errors"][0]
    assert [finding["path"] for finding in report["findings"]] == ["a.txt"]
