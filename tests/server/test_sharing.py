"""Terms and allowances on their way from people's machines to a server."""

import json

import pytest

from support import fakes
from support.server import Server, push, refused

TERM = Server.TERM


def send(server, source, **options):
    export = source.gate("terms", "export", check=True, **options).stdout
    server.gate("terms", "import", stdin=export, check=True)
    return export


def listed(server):
    return sorted(server.gate("terms", "list", check=True).stdout.splitlines())


def allow_everything(client, *options, scope=()):
    fingerprints = [finding["fingerprint"] for finding in client.findings("--range", "HEAD", *scope)]
    client.gate("allow", *fingerprints, *options, check=True)


def test_exports_form_a_union_from_which_each_withdraws_only_their_own(server, sandbox):
    other = {"XDG_STATE_HOME": str(sandbox.root / "other")}
    sandbox.gate("terms", "add", "Blue Heron", "Red Kite", TERM, check=True)
    sandbox.gate("terms", "add", "Red Kite", "Grey Seal", env=other, check=True)
    send(server, sandbox)
    sender = json.loads(send(server, sandbox, env=other))["sender"]
    assert listed(server) == ["Blue Heron", "Grey Seal", TERM, "Red Kite"]

    sandbox.gate("terms", "remove", "Blue Heron", "Red Kite", TERM, check=True)
    send(server, sandbox)
    assert listed(server) == ["Grey Seal", TERM, "Red Kite"]

    assert sender in server.gate("terms", "senders").stdout
    server.gate("terms", "forget", sender, check=True)
    assert listed(server) == [TERM]


def test_one_person_cannot_say_where_anothers_term_belongs(server, client):
    client.gate("terms", "add", TERM, "Blue Heron", "--belongs-in", "origin", check=True)
    send(server, client)
    assert push(client, "main:blue-heron").returncode == 0
    assert refused(push(client, f"main:{TERM}"))


def test_a_list_from_a_command_replaces_its_last_unless_the_command_fails(server):
    server.gate("terms", "import", "--as", "team", stdin="Blue Heron\nRed Kite\n", check=True)
    server.gate("terms", "import", "--as", "team", stdin="Red Kite\n", check=True)
    assert server.gate("terms", "import", "--as", "team", stdin="").returncode == 2
    assert listed(server) == [TERM, "Red Kite"]


def test_allowances_travel_without_the_key_or_the_value_and_can_be_withdrawn(server, client, sandbox):
    token = fakes.github_token()
    client.gate("terms", "add", TERM, check=True)
    client.commit({"a.txt": f"{TERM}\n{token}\n"})
    allow_everything(client, "--reason", "A private remark")
    assert refused(push(client))

    export = send(server, client)
    key = json.loads((sandbox.home / ".local/state/gate/key.json").read_text())["key"]
    assert not any(text in export for text in (key, token, "private remark"))
    assert push(client).returncode == 0

    client.gate("allow", "--remove", *(line[:16] for line in client.gate("allow", "--list").stdout.splitlines()))
    send(server, client)
    client.commit({"b.txt": f"again {TERM}\n"})
    assert refused(push(client))


def test_an_allowance_holds_for_its_own_repository_and_visibility(server, client, sandbox):
    other = Server(sandbox, "srv/other.git")
    other.gate("install", "--server", check=True)
    client.commit({"a.txt": fakes.github_token()})
    allow_everything(client)
    send(server, client)
    assert refused(client.run("git", "push", other.path, "main"))
    server.gate("visibility", "set", ".", "public", check=True)
    assert refused(push(client))
    allow_everything(client, scope=["--public"])
    send(server, client)
    assert push(client).returncode == 0


@pytest.mark.parametrize(
    ("url", "server_url", "holds"),
    [
        ("git@git.example:{path}", None, True),
        ("ssh://git.example{path}", "ssh://git.example", True),
        ("ssh://elsewhere.example{path}", "ssh://git.example", False),
        ("git@git.example:site.git", None, False),
    ],
)
def test_the_server_knows_its_repository_by_the_clients_url(server, client, url, server_url, holds):
    server.configure(f"server_url: {server_url or ''}")
    client.git("remote", "set-url", "origin", url.format(path=server.path))
    client.commit({"a.txt": fakes.github_token()})
    allow_everything(client)
    send(server, client)
    assert refused(client.run("git", "push", server.path, "main")) != holds


@pytest.mark.parametrize("entry", [1, {"remotes": ["a"], "public": True, "salt": "xy", "proof": "0" * 64}])
def test_a_damaged_export_changes_nothing(server, entry):
    export = {"version": 1, "sender": "a", "terms": [{"text": "Blue Heron", "belongs_in": []}], "allowances": [entry]}
    result = server.gate("terms", "import", stdin=json.dumps(export))
    assert (result.returncode, "damaged" in result.stderr, listed(server)) == (2, True, [TERM])


def test_an_export_is_not_left_for_everyone_to_read(sandbox):
    sandbox.run("sh", "-c", "umask 022; gate terms export >saved", check=True)
    assert (sandbox.root / "saved").stat().st_mode & 0o777 == 0o600
    (sandbox.root / "saved").chmod(0o644)
    assert "every user" in sandbox.gate("terms", "import", "saved", check=True).stderr
