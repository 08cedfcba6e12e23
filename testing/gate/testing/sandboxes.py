"""Throwaway homes and real repositories, driven as a user would drive them."""

import os
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gate.testing.reports import Files, Found, Report, Result, findings_of

BIN = Path(sys.executable).parent
_TIMEOUT_SECONDS = 300


class Sandbox:
    """A home directory and a scrubbed environment. Nothing that runs in it sees the real ones."""

    def __init__(self, root: Path, cache: Path) -> None:
        self.root = root
        self.home = root / "home"
        self.home.mkdir()
        needed = ("git",) if (BIN / "gate").exists() else ("gate", "git")
        found = [os.path.dirname(path) for path in map(shutil.which, needed) if path]
        self.env = {
            "HOME": str(self.home),
            "PATH": ":".join(dict.fromkeys([str(BIN), *found, *os.defpath.split(":")])),
            "LANG": "C.UTF-8",
            "XDG_CACHE_HOME": str(cache),  # shared, because compiling the catalogue takes seconds
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(root),
        }
        (self.home / ".gitconfig").write_text(
            "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
        )

    def run(
        self,
        *argv: object,
        cwd: Path | str | None = None,
        stdin: str | bytes = "",
        env: Mapping[str, str] | None = None,
        check: bool = False,
    ) -> Result:
        """Run a program. A traceback fails the test, and with `check` so does any exit status but 0."""
        process = subprocess.run(
            [str(word) for word in argv],
            cwd=cwd or self.root,
            env={**self.env, **(env or {})},
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
        stdout, stderr = (data.decode(errors="replace") for data in (process.stdout, process.stderr))
        assert "Traceback (most" not in stderr and "internal error" not in stderr, stderr
        assert not check or process.returncode == 0, stdout + stderr
        return Result(process.returncode, stdout, stderr)

    def gate(self, *args: object, **options: Any) -> Result:
        return self.run("gate", *args, **options)

    def repo(self, name: str = "repo", *init_options: str) -> Repo:
        self.run("git", "init", "-q", *init_options, name, check=True)
        return Repo(self, self.root / name)

    def configure(self, text: str) -> Path:
        """Write the user's config."""
        path = self.home / ".config/gate/config.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def install_plugin(self, name: str, source: str, distribution: str | None = None) -> None:
        """Lay out a one-file plugin as pip would, for this sandbox alone."""
        site = self.root / "site"
        module = (distribution or f"gate-{name}").replace("-", "_")
        metadata = site / f"{module}-1.0.dist-info"
        metadata.mkdir(parents=True, exist_ok=True)
        (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module.replace('_', '-')}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[gate]\n{name} = {module}\n")
        (site / f"{module}.py").write_text(textwrap.dedent(source))
        self.env |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}


class Repo:
    """A git repository in a sandbox. `options` are those of `Sandbox.run`."""

    def __init__(self, sandbox: Sandbox, path: Path) -> None:
        self.sandbox = sandbox
        self.path = path

    def run(self, *argv: object, **options: Any) -> Result:
        options.setdefault("cwd", self.path)
        return self.sandbox.run(*argv, **options)

    def gate(self, *args: object, **options: Any) -> Result:
        return self.run("gate", *args, **options)

    def git(self, *args: object, **options: Any) -> str:
        """Run git, which must succeed, and return what it prints."""
        return self.run("git", *args, check=True, **options).stdout.strip()

    def write(self, files: Files) -> None:
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files: Files) -> None:
        self.write(files)
        self.git("add", "--all", "--force")

    def commit(self, files: Files | None = None, message: str = "Change", *git_options: str, **options: Any) -> str:
        """Commit without running hooks, and return the commit's id."""
        self.stage(files or {})
        self.git("commit", "-q", "--no-verify", "--allow-empty", "-m", message, *git_options, **options)
        return self.git("rev-parse", "HEAD")

    def add_remote(self, name: str = "origin") -> Repo:
        """Make a bare repository, and add it as a remote."""
        remote = self.sandbox.repo(f"{self.path.name}-{name}.git", "--bare")
        self.git("remote", "add", name, remote.path)
        return remote

    def scan(self, *args: object, **options: Any) -> Report:
        """Run `gate scan`, by default of all of HEAD."""
        report: Report = self.gate("scan", "--format", "json", *(args or ("--range", "HEAD")), **options).report()
        return report

    def findings(self, *args: object, **options: Any) -> list[Found]:
        """Return the findings of a scan that must be complete."""
        return findings_of(self.scan(*args, **options))
