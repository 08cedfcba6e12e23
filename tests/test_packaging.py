"""gate works once installed, away from its checkout."""

import sys

from support.hooks import LEAK, assert_guarded
from support.packaging import pip_environment, publish


def test_installed_from_a_wheel_and_from_a_git_url(sandbox, repo):
    source, remote, venv = publish(sandbox), repo.add_remote(), sandbox.root / "venv"
    sandbox.run(sys.executable, "-m", "venv", venv, check=True)

    def pip(*args):
        sandbox.run(venv / "bin/pip", "--quiet", *args, env=pip_environment(), check=True)

    def assert_scans():
        result = sandbox.run(venv / "bin/gate", "scan", "leak-here")
        assert result.returncode == 1 and "secrets/" in result.stdout, result.output

    (sandbox.root / "leak-here").write_text(LEAK["settings.py"])
    pip("wheel", "--no-deps", "--wheel-dir", "dist", source.path)
    pip("install", "--no-compile", *(sandbox.root / "dist").glob("*.whl"))
    assert_scans()
    repo.run(venv / "bin/gate", "install", check=True)
    assert str(venv) in (repo.path / ".git/hooks/pre-push").read_text()
    assert_guarded(repo, remote)

    pip("uninstall", "--yes", "git-leak-gate")
    assert not (venv / "bin/gate").exists()
    pip("install", "--no-compile", f"git+{source.path.as_uri()}")
    assert_scans()
