"""Loopback stand-ins for GitHub's and GitLab's APIs, as their docs describe them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from support.fakes import noise


class FakeForge:
    """Use it in a `with` block. `faults` maps a part of a request's path to answers that are given first, once each."""

    def __init__(self):
        self.repositories = {}
        self.faults = {}
        self.requests = []
        self.open = threading.Event()
        """While this is clear, requests hang."""
        self.open.set()
        forge = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                forge.requests.append((self.path, dict(self.headers)))
                forge.open.wait()
                status, headers, body = forge._answer(self.path, self.headers)
                data = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(data), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"
        self.token = noise(32, seed=self.plugin)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.shutdown()
        self._server.server_close()

    def add(self, path, visibility, *, listed=True, **more):
        """Add or change a repository, and return its clone URL."""
        number = self.repositories.get(path, {}).get("id", len(self.repositories) + 1)
        self.repositories[path] = {"id": number, "path": path, "visibility": visibility, "listed": listed, **more}
        return f"{self.url}/{path}.git"

    def sign_in(self, sandbox):
        sandbox.env["FORGE_TOKEN"] = self.token
        sandbox.configure(f"plugins: {{{self.plugin}: {{accounts: [{{url: '{self.url}', token_env: FORGE_TOKEN}}]}}}}")

    def _answer(self, target, headers):
        for part, answers in self.faults.items():
            if part in target and answers:
                return answers.pop(0)
        if not self._authorised(headers):
            return 401, {}, {"message": "Bad credentials"}
        parts = urlsplit(target)
        return self._route(parts.path, dict(parse_qsl(parts.query))) or (404, {}, {"message": "Not Found"})

    def _listed(self):
        return [each for each in self.repositories.values() if each["listed"]]

    def _one(self, path):
        return path in self.repositories and (200, {}, self._describe(self.repositories[path]))

    def _link(self, path, query, **relations):
        links = (f'<{self.url}{path}?{urlencode(query | more)}>; rel="{name}"' for name, more in relations.items())
        return {"Link": ", ".join(links)}


class FakeGitHub(FakeForge):
    plugin = "github"

    def _authorised(self, headers):
        return headers["Authorization"] == f"Bearer {self.token}" and headers["User-Agent"]

    def _route(self, path, query):
        if path != "/api/v3/user/repos":
            return self._one(path.removeprefix("/api/v3/repos/"))
        size, page, listed = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1)), self._listed()
        relations = {"prev": {"page": page - 1}} if page > 1 else {}
        if page * size < len(listed):
            relations |= {"next": {"page": page + 1}, "last": {"page": -(-len(listed) // size)}}
        return 200, self._link(path, query, **relations), list(map(self._describe, listed[(page - 1) * size :][:size]))

    def _describe(self, repository):
        return {
            "full_name": repository["path"],
            "private": repository["visibility"] != "public",
            "visibility": repository["visibility"],
            "clone_url": f"{self.url}/{repository['path']}.git",
            "ssh_url": f"git@127.0.0.1:{repository['path']}.git",
        }


class FakeGitLab(FakeForge):
    """A project's `mirrors` maps URLs to whether they are enabled."""

    plugin = "gitlab"

    def _authorised(self, headers):
        return headers["PRIVATE-TOKEN"] == self.token

    def _route(self, path, query):
        rest = path.removeprefix("/api/v4/projects")
        if rest.endswith("/remote_mirrors"):
            project = next(each for each in self.repositories.values() if f"/{each['id']}/remote_mirrors" == rest)
            return 200, {}, [{"url": url, "enabled": on} for url, on in project.get("mirrors", {}).items()]
        if rest:
            return rest.count("/") == 1 and self._one(unquote(rest[1:]))
        assert (query["membership"], query["pagination"], query["order_by"]) == ("true", "keyset", "id")
        left = [each for each in self._listed() if each["id"] > int(query.get("id_after", 0))]
        page = left[: min(int(query.get("per_page", 20)), 100)]
        headers = self._link(path, query, next={"id_after": page[-1]["id"]}) if len(left) > len(page) else {}
        return 200, headers, list(map(self._describe, page))

    def _describe(self, project):
        return {
            "id": project["id"],
            "path_with_namespace": project["path"],
            "visibility": project["visibility"],
            "repository_access_level": project.get("repository_access_level", "enabled"),
            "http_url_to_repo": f"{self.url}/{project['path']}.git",
            "ssh_url_to_repo": f"git@127.0.0.1:{project['path']}.git",
        }
