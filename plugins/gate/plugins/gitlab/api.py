"""GitLab's REST API."""

from collections.abc import Iterator
from urllib.parse import quote, urlsplit

from gate.hookspecs import Visibility
from gate.hookspecs.forge import Client, Forge, Item


class GitLab(Forge):
    def sign_in(self, token: str) -> None:
        self._client = Client(f"{self.url}/api/v4", {"PRIVATE-TOKEN": token})

    def pages(self) -> Iterator[list[Item]]:
        return self._client.linked_pages(
            "/projects?membership=true&pagination=keyset&order_by=id&sort=asc&per_page=100"
        )

    def look_up(self, path: str) -> Item:
        return dict(self._client.get(f"/projects/{quote(path, safe='')}"))

    def describe(self, item: Item) -> Visibility:
        # Internal means everyone who is signed in, and on gitlab.com anyone can be.
        closed = ("private",) if urlsplit(self.url).hostname == "gitlab.com" else ("private", "internal")
        members_only = item.get("repository_access_level") == "private"
        urls = f"{self.url}/{item['path_with_namespace']}", item["http_url_to_repo"], item["ssh_url_to_repo"]
        return Visibility(urls, public=item["visibility"] not in closed and not members_only)

    def mirrors(self, item: Item) -> Iterator[str]:
        for page in self._client.linked_pages(f"/projects/{item['id']}/remote_mirrors?per_page=100"):
            yield from (mirror["url"] for mirror in page if mirror["enabled"] is not False)
