import pytest

from support.server import Server


@pytest.fixture
def server(sandbox):
    server = Server(sandbox)
    server.gate("terms", "add", server.TERM, check=True)
    server.gate("install", "--server", check=True)
    return server


@pytest.fixture
def client(server):
    return server.client()
