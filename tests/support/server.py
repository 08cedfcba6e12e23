"""A bare repository whose administrator has a home of their own."""

from support.sandbox import Repo


class Server(Repo):
    TERM = "Quillfeather-Labs"

    def __init__(self, sandbox, name="srv/site.git"):
        super().__init__(sandbox, sandbox.repo(name, "--bare").path)
        self.home = sandbox.root / "it's the $erver"
        self.home.mkdir(exist_ok=True)

    def gate(self, *args, **options):
        """Run gate as the administrator."""
        return super().gate(*args, **options | {"env": {"HOME": str(self.home)} | options.get("env", {})})

    def configure(self, text):
        path = self.home / ".config/gate/config.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def client(self, name="repo"):
        """Return a repository that has pushed one commit here."""
        repo = self.sandbox.repo(name)
        repo.git("remote", "add", "origin", self.path)
        repo.commit({"README.md": "# Project\n"})
        repo.git("push", "-q", "origin", "main")
        return repo


def push(repo, *args, **options):
    return repo.run("git", "push", "--no-verify", "-q", "origin", *(args or ["main"]), **options)


def refused(result):
    """Whether gate's server hook refused a push for what it found."""
    complete = "could not scan" not in result.stderr
    return result.returncode != 0 and "push refused by the server. " in result.stderr and complete


def contents(repo):
    return repo.git("for-each-ref"), repo.git("cat-file", "--batch-all-objects", "--batch-check")


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
