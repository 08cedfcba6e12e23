"""The recipe for containers, in a root directory that like Alpine's has BusyBox, git, and neither Python nor glibc."""

import os
import re
import shlex
import shutil
import sys

import pytest

from support import fakes
from support.hooks import write_script
from support.packaging import pip_environment, publish
from support.sandbox import Repo, Sandbox
from support.server import Server, contents, push, refused
from support.tools import PROJECT, need

_ENTER = """
for name in dev proc; do mount --rbind /$name "$0/$name" || exit; done
exec unshare --root="$0" /usr/bin/env -i HOME=/data/git PATH=/opt/gate/bin:/usr/bin:/bin "$@"
"""


class Root:
    def __init__(self, sandbox):
        self.sandbox, self.path = sandbox, sandbox.root / "root"
        self.enter = [need("unshare"), "--map-root-user", "--mount", "sh", "-c", _ENTER, self.path]
        for name in ("bin", "dev", "proc", "tmp", "opt", "usr/bin", "data/git"):
            (self.path / name).mkdir(parents=True)
        busybox = shutil.copy(need("static-busybox"), self.path / "bin/busybox")
        for applet in set(sandbox.run(busybox, "--list", check=True).stdout.split()) - {"busybox"}:
            (self.path / "bin" / applet).symlink_to("busybox")
        (self.path / "usr/bin/env").symlink_to("/bin/busybox")
        self.add_program(shutil.which("git"), "git")

    def add_program(self, program, name):
        """Bring in a program with its libraries, which go where nothing else will find them."""
        (private := self.path / "private" / name).mkdir(parents=True)
        for library in re.findall(r"(/\S+) \(0x", self.sandbox.run("ldd", program, check=True).stdout):
            shutil.copy(library, private / ("loader" if "/ld-" in library else os.path.basename(library)))
        shutil.copy(program, private / name)
        loader = f"/private/{name}/loader --library-path /private/{name} --argv0 /usr/bin/{name}"
        write_script(self.path / "usr/bin" / name, f'exec {loader} /private/{name}/{name} "$@"')

    def run(self, *argv, **options):
        return self.sandbox.run(*self.enter, *argv, **{"check": True} | options)


@pytest.fixture(scope="module")
def root(tmp_path_factory, shared_cache):
    if sys.platform != "linux":
        pytest.skip("the bundle is for Linux")
    sandbox = Sandbox(tmp_path_factory.mktemp("bundle").resolve(), shared_cache)
    if sandbox.run(need("unshare"), "--map-root-user", "--mount", "true").returncode:
        pytest.skip("this user may not make namespaces")
    root, source = Root(sandbox), publish(sandbox).path
    shutil.copytree(PROJECT / "contrib/server", source / "contrib/server")
    step = re.search(r"^RUN (.*)", (source / "contrib/server/Dockerfile").read_text(), re.M)[1]
    step = re.sub(r"(?<= )/(venv|source|opt)", lambda match: f"{sandbox.root}/built/{match[1]}", step)
    (sandbox.root / "built/opt").mkdir(parents=True)
    source.rename(sandbox.root / "built/source")
    sandbox.run("sh", "-c", step, env=pip_environment(), check=True)
    (sandbox.root / "built/opt/gate").rename(root.path / "opt/gate")
    shutil.rmtree(sandbox.root / "built")
    yield root
    shutil.rmtree(root.path / "opt")


def test_it_guards_a_repository(root, repo):
    assert root.run("sh", "-c", "command -v python3 || ls /lib /lib64 /usr/lib", check=False).stdout == ""
    root.run("git", "init", "-q", "--bare", "/data/git/repositories/site.git")
    root.run("gate", "install", "--server", "/data/git/repositories")
    repo.gate("terms", "add", Server.TERM, "Müller Bau", check=True)
    root.run("gate", "terms", "import", stdin=repo.gate("terms", "export").stdout)
    stored = Repo(repo.sandbox, root.path / "data/git/repositories/site.git")
    repo.git("remote", "add", "origin", "/data/git/repositories/site.git")
    repo.git("config", "remote.origin.receivepack", shlex.join(map(str, [*root.enter, "git", "receive-pack"])))

    clean = repo.commit({"README.md": "# Project\n"})
    assert push(repo).output == ""
    assert stored.git("rev-parse", "main") == clean
    before = contents(stored)
    for leak in ({"a.txt": Server.TERM}, {"a.txt": fakes.github_token()}, {"MÜLLER-BAU.txt": "fine\n"}):
        repo.commit(leak)
        assert refused(push(repo))
        repo.git("reset", "-q", "--hard", clean)
    assert contents(stored) == before
