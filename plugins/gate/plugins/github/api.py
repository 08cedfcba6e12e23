"""GitHub's REST API. GitHub has no push mirrors."""

from collections.abc import Iterator
from urllib.parse import quote, urlsplit

from gate.hookspecs import Visibility
from gate.hookspecs.forge import Client, Forge, Item


def api_root(url: str) -> str:
    """GitHub's own hosting has a host for the API, and Enterprise Server a path."""
    host = (urlsplit(url).hostname or "").removeprefix("www.").removeprefix("api.")
    return f"https://api.{host}" if host == "github.com" or host.endswith(".ghe.com") else f"{url}/api/v3"


class GitHub(Forge):
    def sign_in(self, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}
        self._client = Client(api_root(self.url), headers)

    def pages(self) -> Iterator[list[Item]]:
        return self._client.linked_pages("/user/repos?per_page=100")

    def look_up(self, path: str) -> Item:
        return dict(self._client.get(f"/repos/{quote(path)}"))

    def describe(self, item: Item) -> Visibility:
        # An enterprise's internal repositories have `private` set too.
        urls = f"{self.url}/{item['full_name']}", item["clone_url"], item["ssh_url"]
        return Visibility(urls, public=item["private"] is not True)
