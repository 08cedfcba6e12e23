import pytest

from support.hooks import use_newest_git


@pytest.fixture(params=["system git", "newest git"])
def each_git(request, sandbox):
    if request.param == "newest git":
        use_newest_git(sandbox)


@pytest.fixture
def old_git(sandbox):
    version = sandbox.run("git", "version").stdout.split()[2].split(".")
    if (int(version[0]), int(version[1])) >= (2, 54):
        pytest.skip("this is for a git without config hooks")


@pytest.fixture
def remote(repo):
    return repo.add_remote()
