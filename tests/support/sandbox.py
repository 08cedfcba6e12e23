"""Throwaway homes and real repositories, driven as a user would drive them."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

BIN = Path(sys.executable).parent


class Sandbox:
    """A home directory and a scrubbed environment. Nothing that runs in it sees the real ones."""

    def __init__(self, root, cache):
        self.root = root
        self.home = root / "home"
        self.home.mkdir()
        programs = [str(BIN), os.path.dirname(shutil.which("git")), *os.defpath.split(":")]
        self.env = {
            "HOME": str(self.home),
            "PATH": ":".join(dict.fromkeys(programs)),
            "LANG": "C.UTF-8",
            "XDG_CACHE_HOME": str(cache),  # shared, because compiling the catalogue takes seconds
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(root),
        }
        (self.home / ".gitconfig").write_text(
            "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
        )

    def run(self, *argv, cwd=None, stdin="", env=None, check=False):
        result = subprocess.run(
            [str(word) for word in argv],
            cwd=cwd or self.root,
            env=self.env | (env or {}),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=300,
        )
        result.stdout = result.stdout.decode(errors="replace")
        result.stderr = result.stderr.decode(errors="replace")
        result.output = result.stdout + result.stderr
        assert "Traceback (most" not in result.stderr and "internal error" not in result.stderr, result.stderr
        assert not check or result.returncode == 0, result.output
        return result

    def gate(self, *args, **options):
        return self.run("gate", *args, **options)

    def repo(self, name="repo", *init_options):
        self.run("git", "init", "-q", *init_options, name, check=True)
        return Repo(self, self.root / name)

    def configure(self, text):
        """Write the user's config."""
        path = self.home / ".config/gate/config.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def install_plugin(self, name, source, distribution=None):
        """Lay out a third-party plugin as pip would, on PYTHONPATH."""
        site = self.root / "site"
        module = (distribution or f"gate-{name}").replace("-", "_")
        metadata = site / f"{module}-1.0.dist-info"
        metadata.mkdir(parents=True, exist_ok=True)
        (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module.replace('_', '-')}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[gate]\n{name} = {module}\n")
        (site / f"{module}.py").write_text(textwrap.dedent(source))
        self.env |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}


class Repo:
    def __init__(self, sandbox, path):
        self.sandbox = sandbox
        self.path = path

    def run(self, *argv, **options):
        return self.sandbox.run(*argv, **{"cwd": self.path} | options)

    def gate(self, *args, **options):
        return self.run("gate", *args, **options)

    def git(self, *args, **options):
        """Run git, which must succeed, and return what it prints."""
        return self.run("git", *args, check=True, **options).stdout.strip()

    def write(self, files):
        """Write `{path: text or bytes}`. None deletes."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files):
        self.write(files)
        self.git("add", "--all", "--force")

    def commit(self, files=None, message="Change", *options, **run_options):
        """Commit without running hooks, and return the commit's id."""
        self.stage(files or {})
        self.git("commit", "-q", "--no-verify", "--allow-empty", "-m", message, *options, **run_options)
        return self.git("rev-parse", "HEAD")

    def add_remote(self, name="origin"):
        remote = self.sandbox.repo(f"{self.path.name}-{name}.git", "--bare")
        self.git("remote", "add", name, remote.path)
        return remote

    def scan(self, *args, **options):
        """Run `gate scan` (of all of HEAD, by default) and return its JSON report, with the exit status in `status`."""
        result = self.gate("scan", "--format", "json", *(args or ("--range", "HEAD")), **options)
        assert result.stdout, result.stderr
        return json.loads(result.stdout) | {"status": result.returncode, "output": result.output}

    def findings(self, *args, **options):
        """Return the findings of a scan that must be complete."""
        report = self.scan(*args, **options)
        assert report["errors"] == []
        assert report["status"] == (1 if report["findings"] else 0)
        return report["findings"]
