"""A JSON client that keeps its token on one server."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from email.message import Message
from http.client import HTTPException
from itertools import count
from typing import Any, NamedTuple
from urllib import request
from urllib.parse import urljoin, urlsplit

from gate.hookspecs.errors import GateError

_TIMEOUT_SECONDS = 20
_LONGEST_WAIT_SECONDS = 60
_TRIES = 4
_MOST_PAGES = 2_000
_MOST_BYTES = 32 << 20
_ADVICE = {401: " Check the token.", 403: " Check the token's scopes.", 404: " Check the account's url."}


class ForgeError(GateError):
    """A request failed. Unless this is a `RefusedError`, further requests are of no use."""


class RefusedError(ForgeError):
    """The server answered one request with an error."""

    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"it answered with HTTP {status}.{_ADVICE.get(status, '')}")
        self.status = status
        self.body = body
        """Not for printing: it may echo the request."""


class _Reply(NamedTuple):
    url: str
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except ValueError:
            raise ForgeError("its answer is not JSON. Check the account's url.") from None

    def items(self) -> list[Any]:
        if not isinstance(items := self.json(), list):
            raise ForgeError("its answer is not a list. Check the account's url.")
        return items


class Client:
    """Reads from one API. A redirect or a `Link` to another scheme, host or port is an error, and is not followed."""

    def __init__(self, api: str, headers: Mapping[str, str]) -> None:
        self._api = api
        self._headers = {"Accept": "application/json", "User-Agent": "git-leak-gate", **headers}
        # Without urllib's usual handlers, which would follow redirects anywhere with the token.
        self._opener = request.OpenerDirector()
        self._opener.add_handler(request.HTTPHandler())
        self._opener.add_handler(request.HTTPSHandler())
        if proxy := request.getproxies().get("https"):  # A tunnel, unlike a proxy for plain HTTP, cannot read it.
            self._opener.add_handler(request.ProxyHandler({"https": proxy}))

    def get(self, path: str) -> Any:
        """Return the JSON at a path below the API's root."""
        return self._fetch(self._api + path).json()

    def linked_pages(self, path: str) -> Iterator[list[Any]]:
        """Yield the pages of a list whose `Link` headers name the next."""
        url, seen = self._api + path, set[str]()
        while url not in seen and len(seen) < _MOST_PAGES:
            seen.add(url)
            reply = self._fetch(url)
            yield reply.items()
            links = ",".join(reply.headers.get_all("Link", ()))
            if not (link := re.search(r'<([^<>]*)>[^<]*;\s*rel="?next\b', links)):
                return
            url = urljoin(reply.url, link[1])
        raise ForgeError("its pages never end.")

    def counted_pages(self, path: str) -> Iterator[list[Any]]:
        """Yield the numbered pages of a list whose length is in `X-Total-Count`. `path` has a query already."""
        listed = 0
        for number in range(1, _MOST_PAGES + 1):
            reply = self._fetch(f"{self._api}{path}&page={number}")
            items, total = reply.items(), _number(reply.headers, "X-Total-Count")
            yield items
            listed += len(items)
            if not items if total is None else listed >= total:
                return
            if not items:
                raise ForgeError("a list ended before its stated length.")
        raise ForgeError("its pages never end.")

    def _fetch(self, url: str) -> _Reply:
        tries = count(1)
        while (reply := self._send(url)).status != 200:
            last = next(tries) == _TRIES
            if (wait := _rate_limit_wait(reply)) is not None:
                if last or wait > _LONGEST_WAIT_SECONDS:
                    raise ForgeError(f"its rate limit is used up. Try again in {max(round(wait / 60), 1)} min.")
                time.sleep(wait)
            elif reply.status in (301, 302, 303, 307, 308) and not last:
                url = urljoin(url, reply.headers.get("Location", ""))
            elif reply.status in (502, 503, 504) and not last:
                time.sleep(0.2)
            else:
                raise RefusedError(reply.status, reply.body)
        return reply

    def _send(self, url: str) -> _Reply:
        try:
            if _origin(url) != _origin(self._api):
                raise ForgeError("it points to another server, where the token is not sent. Check the account's url.")
            with self._opener.open(request.Request(url, headers=self._headers), timeout=_TIMEOUT_SECONDS) as response:
                reply = _Reply(url, response.status, response.headers, response.read(_MOST_BYTES + 1))
        except OSError as error:
            cause = getattr(error, "reason", error)
            raise ForgeError(f"it cannot be reached: {getattr(cause, 'strerror', None) or cause}.") from None
        except HTTPException, ValueError:
            raise ForgeError("its answer is not valid HTTP.") from None
        if len(reply.body) > _MOST_BYTES:
            raise ForgeError(f"an answer is larger than {_MOST_BYTES >> 20} MiB.")
        return reply


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)


def _number(headers: Message, *names: str) -> int | None:
    values = (headers.get(name, "").strip() for name in names)
    return next((int(value) for value in values if value.isdecimal()), None)


def _rate_limit_wait(reply: _Reply) -> float | None:
    """Return how long the server wants to be left alone, or None if this is no rate limit."""
    if reply.status not in (403, 429):
        return None
    if (seconds := _number(reply.headers, "Retry-After")) is not None:
        return seconds
    reset = _number(reply.headers, "X-RateLimit-Reset", "RateLimit-Reset")
    if reset and _number(reply.headers, "X-RateLimit-Remaining", "RateLimit-Remaining") == 0:
        return max(reset - time.time(), 1)
    return _LONGEST_WAIT_SECONDS + 1 if reply.status == 429 or b"rate limit" in reply.body.lower() else None
