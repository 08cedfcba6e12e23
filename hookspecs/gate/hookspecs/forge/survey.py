"""Listing accounts' repositories and their mirrors, so that one failure loses as little as it can."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

from gate.hookspecs.about import Settings
from gate.hookspecs.errors import GateError
from gate.hookspecs.forge.client import RefusedError
from gate.hookspecs.forge.tokens import token_of
from gate.hookspecs.visibility import Visibility

type Item = dict[str, Any]
"""One repository, as the API describes it."""

_NOT_PERMITTED = (403, 404)
_REQUESTS_AT_ONCE = 4


class Forge(ABC):
    """One account at a forge. Subclass it, and return `survey` from `refresh_visibility`."""

    def __init__(self, url: str) -> None:
        self.url = url
        """The forge's address, without a slash at the end."""
        self._failures: list[RefusedError] = []

    @abstractmethod
    def sign_in(self, token: str) -> None:
        """Make the `Client` that the other methods use."""

    @abstractmethod
    def pages(self) -> Iterable[list[Item]]:
        """List the account's repositories."""

    @abstractmethod
    def look_up(self, path: str) -> Item:
        """Fetch one repository by the path in its URL."""

    @abstractmethod
    def describe(self, item: Item) -> Visibility:
        """Return a repository's URLs and whether it is public. A field that is missing must raise."""

    def mirrors(self, item: Item) -> Iterable[str]:
        """List where a private repository is push-mirrored to. Several threads call this at once."""
        return ()

    @classmethod
    def survey(cls, settings: Settings, remotes: Sequence[str]) -> Iterator[Visibility]:
        """Report on each account of `accounts_setting`. Failures are raised once all have had their turn."""
        if not settings["accounts"]:
            raise GateError('it has no accounts. List them under "accounts", each with a token_env or token_command.')
        failures = []
        for number, account in enumerate(settings["accounts"], 1):
            label = f"account {number}"
            try:
                forge = cls(_checked(account["url"]))
                label += f" at {forge.url}"
                forge.sign_in(token_of(account))
                yield from forge._survey(remotes)
            except GateError as error:
                failures.append(f"{label}: {error}")
            except AttributeError, KeyError, TypeError:
                failures.append(f"{label}: its answer lacks fields that this API has. Check the account's url.")
        if failures:
            raise GateError(" ".join(failures))

    def _survey(self, remotes: Sequence[str]) -> Iterator[Visibility]:
        unlisted = {path for key in remotes if (path := self._path_of(key))}
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
            for page in self.pages():
                reports = [self.describe(item) for item in page]
                unlisted -= {report.urls[0].lower().removeprefix(f"{self.url.lower()}/") for report in reports}
                yield from (report for report in reports if report.public)
                private = [(item, report) for item, report in zip(page, reports, strict=True) if not report.public]
                yield from pool.map(lambda pair: self._with_mirrors(*pair), private)
        for path in sorted(unlisted):  # Other people's projects, such as the upstream of a fork.
            try:
                if (report := self.describe(self.look_up(path))).public:
                    yield Visibility((f"{self.url}/{path}", *report.urls), public=True)
            except RefusedError as error:
                self._note(error)
        if self._failures:
            raise GateError(f"{len(self._failures):,} of its repositories could not be read: {self._failures[0]}")

    def _with_mirrors(self, item: Item, report: Visibility) -> Visibility:
        try:
            return report._replace(mirrors=tuple(self.mirrors(item)))
        except RefusedError as error:
            self._note(error)
            return report._replace(mirrors=None)

    def _note(self, error: RefusedError) -> None:
        if error.status not in _NOT_PERMITTED:
            self._failures.append(error)

    def _path_of(self, key: str) -> str | None:
        """Return a remote's path at this forge, if it is here. The key of an ssh URL has no port and no prefix."""
        parts = urlsplit(self.url.lower())
        prefixes = (f"{parts.netloc}{parts.path}/", f"{parts.hostname}/")
        return next((key.removeprefix(prefix) for prefix in prefixes if key.startswith(prefix)), None)


def _checked(url: str) -> str:
    url = url.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or any(mark in url for mark in "@?# "):
        raise GateError("its url must be like https://git.example.com, with no credentials in it.")
    return url
