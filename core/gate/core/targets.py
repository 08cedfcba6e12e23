"""Where content is going, and whether that is public."""

import os
from typing import TYPE_CHECKING

from gate.core.git import remotes
from gate.hookspecs import Target

if TYPE_CHECKING:
    from gate.core.session import Session


def target_of(session: "Session", url: str) -> Target:
    """Return the target for a push URL. A local path is private, and a network remote that is not known is public."""
    key = remotes.url_key(url, session.repository.top if session.repository else None)
    return Target(public=not os.path.isabs(key), url=url, key=key)


def default_target(session: "Session") -> Target:
    """Return where `git push` would send the current branch. With nowhere to go, the rules for public apply."""
    remote = session.repository and remotes.push_remote(session.repository)
    urls = remotes.push_urls(session.repository, remote) if session.repository and remote else []
    targets = [target_of(session, url) for url in urls]
    return targets[0] if len(targets) == 1 else Target(public=not targets or any(target.public for target in targets))


def key_of(session: "Session", remote_or_url: str) -> str:
    url = remotes.push_urls(session.repository, remote_or_url)[0] if session.repository else remote_or_url
    return target_of(session, url).key or url
