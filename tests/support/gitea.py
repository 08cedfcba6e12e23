"""A real Gitea on loopback, which contacts nothing else. To use it: `from support.gitea import gitea  # noqa: F401`."""

import json
import os
import pwd
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager

import pytest

from support.fakes import noise
from support.tools import need

_CONFIG = """\
RUN_USER = {user}
RUN_MODE = prod
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DOMAIN = 127.0.0.1
SSH_PORT = 2222
SSH_CREATE_AUTHORIZED_KEYS_FILE = false
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[repository]
ROOT = {root}/repositories
DEFAULT_BRANCH = main
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1000$50
[api]
MAX_RESPONSE_ITEMS = {page_size}
[migrations]
ALLOW_LOCALNETWORKS = true
[indexer]
ISSUE_INDEXER_TYPE = db
[picture]
DISABLE_GRAVATAR = true
[actions]
ENABLED = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Gitea:
    """A server with one administrator, `user`. It states an ssh port, but listens for HTTP only."""

    page_size = 3
    user = "owner"

    def __init__(self, root, config=""):
        self.root = root
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.tokens = {}
        account = pwd.getpwuid(os.getuid()).pw_name
        (root / "app.ini").write_text(
            _CONFIG.format(user=account, port=self.port, root=root, page_size=self.page_size) + config
        )
        self._command = [need("gitea"), "--work-path", root, "--config", root / "app.ini"]
        self._options = {"cwd": root, "env": {"HOME": str(root), "PATH": os.environ["PATH"], "USER": account}}

    @contextmanager
    def running(self):
        log = self.root / "output.log"
        with log.open("wb") as output:
            server = subprocess.Popen([*self._command, "web"], stdout=output, stderr=output, **self._options)
        try:
            deadline = time.monotonic() + 120
            while not self._answers():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            self.add_user(self.user, "--admin")
            yield self
        finally:
            server.kill()
            server.wait()

    def add_user(self, name, *options):
        """Create a user, and return a token with every scope."""
        identity = ("--username", name, "--email", f"{name}@example.com", "--password", noise(20))
        command = ("admin", "user", "create", *identity, "--must-change-password=false", "--access-token", *options)
        done = subprocess.run([*self._command, *command], capture_output=True, text=True, **self._options)
        assert done.returncode == 0, done.stdout + done.stderr
        self.tokens[name] = next(line for line in done.stdout.splitlines() if "Access token" in line).split()[-1]
        return self.tokens[name]

    def api(self, method, path, **body):
        """Call the API as the administrator."""
        headers = {"Content-Type": "application/json"}
        if self.tokens:
            headers["Authorization"] = f"token {self.tokens[self.user]}"
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(f"{self.url}/api/v1{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    def create(self, name, *, private):
        """Create an empty repository, and return a URL that can push to it."""
        self.api("POST", "/user/repos", name=name, private=private)
        return f"http://{self.user}:{self.tokens[self.user]}@127.0.0.1:{self.port}/{self.user}/{name}.git"

    def mirror(self, name, to):
        """Have one repository of this server push-mirror to another."""
        self.api(
            "POST",
            f"/repos/{self.user}/{name}/push_mirrors",
            remote_address=f"{self.url}/{self.user}/{to}.git",
            remote_username=self.user,
            remote_password=self.tokens[self.user],
            interval="8h",
        )

    def git_dir(self, name):
        """Where the server keeps a repository, and its hooks."""
        return self.root / "repositories" / self.user / f"{name.lower()}.git"

    def _answers(self):
        try:
            return bool(self.api("GET", "/version"))
        except OSError:
            return False


@pytest.fixture(scope="module")
def gitea(tmp_path_factory):
    with Gitea(tmp_path_factory.mktemp("gitea")).running() as server:
        yield server
