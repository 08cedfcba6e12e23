import pytest

from support.forges import FakeGitHub, FakeGitLab


@pytest.fixture
def github(sandbox):
    with FakeGitHub() as forge:
        forge.sign_in(sandbox)
        yield forge


@pytest.fixture
def gitlab(sandbox):
    with FakeGitLab() as forge:
        forge.sign_in(sandbox)
        yield forge
