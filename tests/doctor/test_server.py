"""The server's hook, from a client and on the server."""

import pytest

from support.doctor import about, examine, failures, follow
from support.server import Server, contents


@pytest.fixture
def server(sandbox):
    return Server(sandbox)


@pytest.fixture
def client(server):
    (client := server.client()).gate("install", check=True)
    return client


def origin(client, *args):
    [check] = [check for check in examine(client, *args) if check["layer"] == "server"]
    return check["state"]


def test_a_remote_is_tried_on_request_or_if_it_is_a_guarded_directory(server, client):
    before = contents(server), contents(client)
    assert (origin(client), origin(client, "--server")) == ("skipped", "failed")
    server.gate("install", "--server", check=True)
    assert (origin(client), origin(client, "--server", str(server.path))) == ("ok", "ok")
    server.configure("not: [valid")
    assert origin(client) == "failed"
    assert (contents(server), contents(client)) == before


def test_on_the_server(server, client):
    [check] = failures(examine(server))
    server.gate(*check["fix"].split()[2:], check=True)
    client.git("push", "-q", "origin", "main:copy")
    checks = examine(server)
    assert (about(checks, "pre-receive")["state"], failures(checks)) == ("ok", [])
    assert about(checks, "pre-receive")["last_fired"]
    (server.path / "hooks/pre-receive").chmod(0o644)
    [check] = failures(examine(server))
    assert "not executable" in check["message"]
    follow(server, check)
    assert origin(client) == "ok"


def test_a_clients_hooks_do_not_make_up_for_the_servers(server):
    server.gate("install", check=True)
    assert about(examine(server), "pre-receive")["state"] == "failed"
    server.git("remote", "add", "origin", server.sandbox.root / "upstream.git")
    assert about(examine(server), "pre-receive")["state"] == "warning"


def test_a_remote_that_does_not_exist_is_bad_usage(client):
    result = client.gate("doctor", "--server", "orign")
    assert (result.returncode, 'Did you mean "origin"?' in result.stderr) == (2, True)
