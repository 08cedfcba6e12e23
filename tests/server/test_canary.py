"""Proving from a client that the server refuses."""

import pytest

from gate.core.git.repository import Repository
from gate.core.server.canary import check_server
from support.server import Server, contents, write_script


def state(client, remote="origin"):
    return check_server(Repository(str(client.path)), remote).state


def test_a_guarded_server_refuses_and_a_broken_one_is_told_apart(server, client):
    assert state(client) == "refuses"
    server.configure("plugins: {blocked-terms: false}")
    assert state(client) == "accepts"
    server.configure("not: [valid")
    assert state(client) == "broken"


def test_nothing_is_left_on_a_server_that_does_not_refuse(sandbox):
    server = Server(sandbox)
    client = server.client()
    client.commit({"unpushed.txt": "fine\n"})
    write_script(server.path / "hooks/post-receive", "touch notified")
    before = contents(server), contents(client)
    assert state(client) == "accepts"
    assert (contents(server), contents(client)) == before
    assert not (server.path / "notified").exists()


@pytest.mark.parametrize("guarded", [True, False])
def test_a_server_that_is_still_empty(sandbox, repo, guarded):
    server = Server(sandbox)
    if guarded:
        server.gate("install", "--server", check=True)
    assert state(repo, str(server.path)) == ("refuses" if guarded else "accepts")
    assert server.git("for-each-ref") == ""


def test_another_refusal_or_no_answer_proves_nothing(sandbox):
    server = Server(sandbox)
    client = server.client()
    write_script(server.path / "hooks/pre-receive", "exit 1")
    assert (state(client), state(client, str(sandbox.root / "gone"))) == ("unknown", "unknown")
