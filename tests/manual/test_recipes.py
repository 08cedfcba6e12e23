"""The recipes of the manual, run as they are written."""

import re

from support.fakes import github_token
from support.tools import PROJECT


def test_after_a_leak(sandbox, repo):
    token, remote = github_token(), repo.add_remote()
    repo.commit({"app.py": f'TOKEN = "{token}"\nprint("hello")\n', ".env": "DEBUG=1\n"}, f"Use {token}")
    repo.git("tag", "-m", f"Ships with {token}", "v1")
    repo.git("switch", "-c", "side")
    repo.commit({"side.txt": f"{token}\n"})
    repo.git("push", "--mirror", "origin")
    assert len(remote.findings("--range=--all")) == 5

    find, rewrite, publish = re.findall(r"(?s)```sh\n(.*?)```", (PROJECT / "docs/after-a-leak.md").read_text())
    assert sandbox.run("sh", "-ec", find, env={"URL": str(remote.path)}).returncode == 1
    (sandbox.root / "leaked.txt").write_text(f"{token}\n")
    sandbox.run("sh", "-ec", rewrite + publish, cwd=sandbox.root / "cleanup", check=True)

    assert remote.findings("--range=--all") == []
    assert remote.git("for-each-ref", "--format=%(refname:short)").split() == ["main", "side", "v1"]
    assert remote.git("show", "main:app.py") == 'TOKEN = "***REMOVED***"\nprint("hello")'


def test_the_commands_for_people_who_are_migrating(repo):
    repo.git("tag", "A", repo.commit({"a.txt": "one\n"}))
    repo.git("tag", "B", repo.commit({"PATH": f"{github_token()}\n"}))
    repo.stage({"c.txt": f"{github_token(1)}\n"})
    commands = set(re.findall(r"\| `(gate scan [^`]*)` \|", (PROJECT / "docs/migrating.md").read_text()))
    assert len(commands) == 5
    for command in commands:
        assert repo.run(*command.split()).returncode == 1, command
