"""With no hook on the client, the server refuses every carrier and takes its harmless neighbour."""

import shutil

import pytest

from support import fakes
from support.carriers import CARRIERS
from support.sandbox import Repo, Sandbox
from support.server import Server, contents, push, refused


@pytest.fixture(scope="module")
def installed(tmp_path_factory, shared_cache):
    server = Server(Sandbox(tmp_path_factory.mktemp("installed").resolve(), shared_cache))
    server.gate("terms", "add", server.TERM, check=True)
    server.gate("install", "--server", check=True)
    return server, server.client()


@pytest.fixture
def pair(installed, sandbox):
    server, client = (Repo(sandbox, shutil.copytree(each.path, sandbox.root / each.path.name)) for each in installed)
    client.git("remote", "set-url", "origin", server.path)
    return server, client


def plant(name, text, server, client):
    refspecs = CARRIERS[name][0](client, text)
    if name == "lfs_content":  # It travels apart from the push, and before it.
        client.git("lfs", "push", "origin", "main")
    return refspecs


@pytest.mark.parametrize("name", CARRIERS)
def test_a_leak_is_refused_and_nothing_is_stored(pair, name):
    server, client = pair
    # Which of the two it is matters to the plugins, and the client's tests try both with each carrier.
    text = fakes.github_token() if list(CARRIERS).index(name) % 2 else Server.TERM
    refspecs, before = plant(name, text, *pair), contents(server)

    result = push(client, *refspecs)

    assert refused(result), result.output
    assert contents(server) == before
    assert not any(text.lower() in line.lower() for line in result.output.splitlines() if line.startswith("remote:"))


@pytest.mark.parametrize("name", [name for name in CARRIERS if "." not in name])
def test_the_harmless_neighbour_arrives(pair, name):
    server, client = pair
    refspecs = plant(name, "Quillfeathers-and-ghp_tokens", *pair)
    result = push(client, *refspecs)
    assert (result.returncode, result.output) == (0, "")
    assert server.git("rev-parse", *refspecs) == client.git("rev-parse", *refspecs)
