import json

import pytest

from support.fakes import noise
from support.tools import need
from support.visibility import map_path, shown, states

URL = "https://git.example/team/app.git"


def pin(place, remote, to):
    return place.gate("visibility", "set", remote, to, check=True)


def test_defaults_are_explained(repo):
    assert "no remotes" in repo.gate("visibility", "show", check=True).stdout
    repo.add_remote("backup")
    repo.git("remote", "add", "origin", URL)
    rows = [(row["remote"], row["public"], row["state"]) for row in shown(repo)]
    assert rows == [("backup", False, "private"), ("origin", True, "unknown")]
    text = repo.gate("visibility", check=True).stdout
    assert "private: it is a local path" in text
    assert "origin  git.example/team/app\n  public (unknown): no forge" in text


def test_a_pin_holds_for_every_spelling_until_it_is_removed(repo):
    repo.git("remote", "add", "origin", "git@git.example:Team/App")
    pin(repo.sandbox, URL, "private")
    assert states(repo, "origin", "git.example/team/app", f"{URL}x") == ["private", "private", "unknown"]
    pin(repo, "origin", "public")
    assert [(row["state"], row["pinned"]) for row in shown(repo, "--all")] == [("public", True)]
    pin(repo, "origin", "auto")
    assert states(repo, URL) == ["unknown"]
    assert "not pinned" in pin(repo, "origin", "auto").stderr


def test_a_pin_keeps_to_its_web_port(sandbox):
    one, other, ssh = "http://git.example:3000/a/b", "http://git.example:3001/a/b", "git@git.example:a/b"
    pin(sandbox, one, "private")
    assert states(sandbox, one, "git.example:3000/a/b", ssh, other) == ["private", "private", "private", "unknown"]
    pin(sandbox, other, "public")
    assert states(sandbox, one, other, ssh) == ["private", "public", "public"]


def test_a_local_path_can_be_public(repo):
    remote = repo.add_remote()
    pin(repo.sandbox, remote.path.name, "public")
    assert states(repo, "origin", remote.path.as_uri()) == ["public", "public"]


@pytest.mark.parametrize(
    "settings",
    [
        [("remote.origin.url", "work:app"), ("url.https://git.example/team/.insteadOf", "work:")],
        [("remote.origin.url", "https://read.example/app"), ("remote.origin.pushurl", URL)],
        [("remote.origin.url", "/read/app"), ("url.git@git.example:team/.pushInsteadOf", "/read/")],
        [("remote.origin.url", "w:a"), ("url./short/.insteadOf", "w:"), (f"url.{URL}.insteadOf", "w:a")],
    ],
)
def test_a_remote_is_judged_by_where_git_pushes(repo, settings):
    for setting in settings:
        repo.git("config", *setting)
    pin(repo, repo.git("remote", "get-url", "--push", "origin"), "private")
    assert [(row["key"], row["state"]) for row in shown(repo)] == [("git.example/team/app", "private")]


def test_ssh_aliases_are_followed_as_they_change(repo):
    need("ssh")
    included = repo.sandbox.home / "work hosts"
    repo.write({"../home/.ssh/config": f'Include "{included}"\n', "../other": "Host work\nHostName third.example\n"})
    repo.git("remote", "add", "origin", "work:team/app")
    for host in ("git.example", "second.example"):
        included.write_text(f"Host work\n  hostname={host}\n")
        assert shown(repo)[0]["key"] == f"{host}/team/app"
    repo.git("config", "core.sshCommand", f"ssh -F {repo.sandbox.root}/other")
    assert shown(repo)[0]["key"] == "third.example/team/app"


def test_ssh_is_started_only_for_a_config_that_renames_and_only_once(repo):
    calls, config = repo.path / "calls", repo.path / "config"
    repo.write({"bin/ssh": f"#!/bin/sh\necho >> {calls}\necho hostname git.example\necho port 22\n", "calls": ""})
    (repo.path / "bin/ssh").chmod(0o755)
    repo.git("config", "core.sshCommand", f"{repo.path}/bin/ssh -F {config}")
    config.write_text("Host *\n  IdentitiesOnly yes\n")
    assert shown(repo, "work:a")[0]["key"] == "work/a"
    config.write_text("Host work\n  HostName git.example\n")
    assert [shown(repo, "work:a")[0]["key"] for _ in range(2)] == ["git.example/a"] * 2
    assert calls.read_text() == "\n"


def test_credentials_are_neither_stored_nor_shown(sandbox):
    password = noise(20).lower()
    output = pin(sandbox, f"https://me:{password}@git.example/a", "private").output
    assert password not in output + map_path(sandbox).read_text()
    assert json.loads(map_path(sandbox).read_text())["version"] == 1
    assert map_path(sandbox).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("set", "orign", "private"), 'Did you mean "origin"?'),
        (("set", "", "private"), "is not a remote"),
        (("set", "origin"), "public, private, auto"),
        (("set", "origin", "secret"), "public, private, auto"),
        (("refresh", "secrets"), "does not report visibility"),
    ],
)
def test_bad_usage_names_the_cause_and_stores_nothing(repo, args, cause):
    repo.add_remote()
    result = repo.gate("visibility", *args)
    assert (result.returncode, map_path(repo.sandbox).exists()) == (2, False)
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "damaged"), ('{"version": 1, "records": [7]}', "damaged"), ('{"version": 9}', "newer")]
)
def test_an_unreadable_map_is_neither_believed_nor_overwritten(sandbox, content, cause):
    pin(sandbox, URL, "private")
    map_path(sandbox).write_text(content)
    for args in (("show", URL), ("set", URL, "public")):
        result = sandbox.gate("visibility", *args)
        assert result.returncode == 2 and cause in result.stderr
    assert map_path(sandbox).read_text() == content
