import pytest

from support.hooks import use_newest_git


@pytest.fixture(params=["system git", "newest git"])
def each_git(request, sandbox):
    if request.param == "newest git":
        use_newest_git(sandbox)


@pytest.fixture
def remote(repo):
    return repo.add_remote()
