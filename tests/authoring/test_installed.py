"""Plugins as their users get them: installed by pip into a fresh environment, or by the pre-commit framework."""

import json
import re
import shutil
import sys

import pytest

from gate.testing import Sandbox
from support.packaging import pip_environment, publish
from support.tools import PROJECT

GUIDE = (PROJECT / "docs/writing-a-plugin.md").read_text()
EXAMPLES = re.findall(r"(?m)^gate plugins new (\w+) --hook (\w+)$", GUIDE)
STOPPED = {
    "autorun": {"package.json": '{"scripts": {"postinstall": "node setup.js"}}\n'},
    "hidden-unicode": {"AGENTS.md": "Be brief.\U000e0041\n"},
}
CONTRIB = sorted(path.parent.name for path in PROJECT.glob("contrib/*/pyproject.toml"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory, gate_cache):
    """Return the programs of an environment that holds gate and nothing else."""
    sandbox = Sandbox(tmp_path_factory.mktemp("environment").resolve(), gate_cache)
    sandbox.run(sys.executable, "-m", "venv", "venv", check=True)
    sandbox.run("venv/bin/pip", "install", publish(sandbox).path, env=pip_environment(), check=True)
    return sandbox.root / "venv/bin"


@pytest.fixture
def user(sandbox, environment):
    """A sandbox in which that environment is active. Its plugins are uninstalled afterwards."""
    sandbox.env |= {"PATH": f"{environment}:{sandbox.env['PATH']}", **pip_environment()}
    yield sandbox
    for metadata in environment.parent.glob("lib/*/site-packages/gate_*.dist-info"):
        sandbox.run("pip", "uninstall", "--yes", metadata.name.partition("-")[0], check=True)


def copy_of(name, sandbox):
    return shutil.copytree(
        PROJECT / "contrib" / name, sandbox.root / name, ignore=shutil.ignore_patterns(".*", "__py*__")
    )


def assert_tests_pass(user, package):
    assert " passed" in user.run("python", "-m", "pytest", "-q", cwd=package, check=True).stdout


def state(user, name):
    return user.gate("plugins", "show", name, "--json").report()["plugins"][0]["state"]


def test_the_guide_covers_each_hook():
    assert [hook for _, hook in EXAMPLES] == ["scan_commit", "review_diff", "classify_command", "refresh_visibility"]


def test_the_guides_first_example(repo):
    repo.sandbox.install_plugin("ship", re.search(r"(?s)```python\n(.*?)```", GUIDE)[1])
    repo.commit({"a.txt": "DO NOT SHIP\n"})
    assert [finding["rule"] for finding in repo.findings()] == ["do-not-ship"]


@pytest.mark.parametrize(("name", "hook"), EXAMPLES)
def test_a_new_package_passes_at_once_and_so_does_the_guides_example(user, name, hook):
    advice = user.gate("plugins", "new", name, "--hook", hook, check=True).stdout.partition("\n\n")[2]
    assert " passed" in user.run("sh", "-ec", advice, check=True).stdout

    package = user.root / f"gate-{name}"
    files = re.findall(rf"(?s)\n`([\w/]*gate_{name}[\w/]*\.py)`:\n\n```python\n(.*?)```", GUIDE)
    assert len(files) == 2
    for path, source in files:
        assert (package / path).exists()
        (package / path).write_text(source)
    assert_tests_pass(user, package)

    for action, expected in (("enable", "on"), ("disable", "off")):
        user.gate("plugins", action, name, check=True)
        assert state(user, name) == expected


@pytest.mark.parametrize("name", CONTRIB)
def test_contrib_with_pip(user, repo, name):
    def stopped():
        if name in STOPPED:
            return [finding["plugin"] for finding in repo.findings()] == [name]
        return repo.gate("check", "terraform destroy").returncode == 1

    repo.commit(STOPPED.get(name))
    assert not stopped()
    user.run("pip", "install", f"{copy_of(name, user)}[test]", check=True)
    assert stopped()
    assert_tests_pass(user, user.root / name)
    user.run("pip", "uninstall", "--yes", f"gate-{name}", check=True)
    assert not stopped()


def test_contrib_with_the_pre_commit_framework(sandbox, repo):
    source, plugins = publish(sandbox), [str(copy_of(name, sandbox)) for name in CONTRIB]
    # The framework sees no agent's commands, but a hook can ask the same environment about one.
    check = {"alias": "check", "entry": "gate check 'terraform destroy'", "pass_filenames": False, "stages": ["manual"]}
    hooks = [{"id": "gate", "additional_dependencies": plugins, **changes} for changes in ({}, check)]
    config = {"repos": [{"repo": str(source.path), "rev": source.git("rev-parse", "HEAD"), "hooks": hooks}]}
    sandbox.env |= {"PRE_COMMIT_HOME": str(sandbox.root / "store"), **pip_environment()}
    repo.commit({".pre-commit-config.yaml": json.dumps(config)})
    repo.run("pre-commit", "install", check=True)
    for name, files in STOPPED.items():
        repo.stage(files)
        refused = repo.run("git", "commit", "-m", "Add")
        assert refused.returncode == 1 and f"{name}/" in refused.output
        repo.git("reset", "--hard")
    repo.stage({"package.json": '{"scripts": {"test": "node test.js"}}\n', "AGENTS.md": "Be brief.\n"})
    repo.git("commit", "-m", "Add")
    assert "ask (terraform-destroy)" in repo.run("pre-commit", "run", "check", "--hook-stage", "manual").stdout
