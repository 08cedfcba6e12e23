"""The API that Forgejo and Gitea share. Lists are paged by count, since the `Link` header of mirrors is wrong."""

from collections.abc import Iterator
from urllib.parse import quote

from gate.hookspecs import Visibility
from gate.hookspecs.forge import Client, Forge, Item, RefusedError


class Forgejo(Forge):
    def sign_in(self, token: str) -> None:
        self._client = Client(f"{self.url}/api/v1", {"Authorization": f"token {token}"})

    def pages(self) -> Iterator[list[Item]]:
        return self._client.counted_pages("/user/repos?limit=50")

    def look_up(self, path: str) -> Item:
        return dict(self._client.get(f"/repos/{quote(path)}"))

    def describe(self, item: Item) -> Visibility:
        # `internal` is a repository that is hidden because its owner is.
        urls = f"{self.url}/{item['full_name']}", item["clone_url"], item["ssh_url"]
        return Visibility(tuple(filter(None, urls)), public=not (item["private"] is True or item.get("internal")))

    def mirrors(self, item: Item) -> Iterator[str]:
        try:
            for page in self._client.counted_pages(f"/repos/{quote(item['full_name'])}/push_mirrors?limit=50"):
                yield from (mirror["remote_address"] for mirror in page)
        except RefusedError as error:
            if not (error.status == 400 and b"Mirror feature is disabled" in error.body):
                raise
