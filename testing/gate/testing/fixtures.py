"""The kit's pytest fixtures."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from gate.hookspecs import decode
from gate.testing.sandboxes import Repo, Sandbox
from gate.testing.servers import JsonServer
from gate.testing.tester import PluginTester


@pytest.fixture(scope="session")
def gate_cache(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The cache that all sandboxes of a run share, also between pytest-xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"


@pytest.fixture
def sandbox(tmp_path: Path, gate_cache: Path) -> Sandbox:
    """A throwaway home, in which gate has its default config."""
    return Sandbox(tmp_path.resolve(), gate_cache)


@pytest.fixture
def repo(sandbox: Sandbox) -> Repo:
    """An empty repository, on the branch main."""
    return sandbox.repo()


@pytest.fixture
def plugin(repo: Repo, request: pytest.FixtureRequest) -> PluginTester:
    """The plugin that the nearest pyproject.toml declares, alone in `repo`."""
    project = next(filter(Path.exists, (folder / "pyproject.toml" for folder in request.path.parents)), None)
    document = tomllib.loads(decode(project.read_bytes())) if project else {}
    names = list(document.get("project", {}).get("entry-points", {}).get("gate", ()))
    if len(names) != 1:
        problem = f"{project or 'pyproject.toml'} has {len(names)} entries under [project.entry-points.gate], not one."
        pytest.fail(f'{problem} Write your own fixture `plugin`, returning PluginTester(repo, "NAME").', pytrace=False)
    return PluginTester(repo, names[0])


@pytest.fixture
def json_server() -> Iterator[JsonServer]:
    """A local HTTP server that gives the answers you tell it to."""
    with closing(JsonServer()) as server:
        yield server
