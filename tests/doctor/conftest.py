import pytest


@pytest.fixture
def guarded(repo):
    repo.commit({"README.md": "# Project\n"})
    repo.gate("install", check=True)
    return repo
