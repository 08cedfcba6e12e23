"""Installing this project as a user would."""

import os
import pwd
import shutil
import subprocess
import sys

from support.tools import PROJECT

_NETWORK = ("PIP_", "SSL_CERT_", "REQUESTS_CA_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


def pip_environment():
    """Return pip's own settings, such as its index, as variables for a scrubbed environment."""
    settings = {name: value for name, value in os.environ.items() if name.upper().startswith(_NETWORK)}
    home = {"HOME": pwd.getpwuid(os.getuid()).pw_dir}
    command = [shutil.which("python3", path=f"{sys.base_prefix}/bin"), "-m", "pip", "config", "list"]
    listing = subprocess.run(command, env=settings | home, capture_output=True, text=True).stdout
    for line in listing.splitlines():
        key, _, value = line.partition("=")
        if key.startswith(("global.", "install.")):
            name = "PIP_" + key.partition(".")[2].upper().replace("-", "_")
            settings.setdefault(name, value.strip("'").replace("\\n", " "))
    return settings


def publish(sandbox):
    """Return a repository with one commit of the project as it is on disk."""
    repo = sandbox.repo("gate-source")
    for name in ("core", "hookspecs", "plugins", "testing"):
        shutil.copytree(PROJECT / name, repo.path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, repo.path)
    repo.git("add", "--all")
    repo.git("commit", "-qm", "Release")
    return repo
