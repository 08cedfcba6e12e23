import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_cache(gate_cache):
    return gate_cache


@pytest.fixture(scope="session", autouse=True)
def throwaway_home(tmp_path_factory, shared_cache):
    """Keep tests that call gate in this process away from the real home."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("XDG_", "GATE_")) or (name.startswith("GIT_") and name != "GIT_SSL_CAINFO"):
                patch.delenv(name)
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("XDG_CACHE_HOME", str(shared_cache))
        yield


@pytest.fixture
def old_git(sandbox):
    version = sandbox.run("git", "version").stdout.split()[2].split(".")
    if (int(version[0]), int(version[1])) >= (2, 54):
        pytest.skip("this is for a git without config hooks")


@pytest.fixture
def live(sandbox):
    """A repository on an unprotected branch, with a remote and with gate's hooks installed."""
    repo = sandbox.repo()
    repo.commit({"README.md": "# App\n", "src/app.py": "pass\n", ".gitignore": "generated/\n"})
    repo.remote = repo.add_remote()
    repo.git("push", "-q", "-u", "origin", "main")
    repo.git("switch", "-q", "-c", "feature/x")
    repo.gate("install", check=True)
    return repo
