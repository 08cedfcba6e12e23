"""Where content is going, and whether that is public."""

from gate.core.git import remotes
from gate.core.visibility.address import Address, parse
from gate.core.visibility.records import Map
from gate.core.visibility.standing import Standing, standing_of
from gate.hookspecs import Target
lazy from gate.core.session import Session
lazy from gate.core.visibility import ssh
lazy from gate.core.visibility.catch_up import catch_up


def address_of(session: Session, url: str) -> Address:
    """Return the address of a URL that has been through `insteadOf`."""
    repository = session.repository

    def resolve_ssh(user: str, host: str, port: int) -> tuple[str, int]:
        return ssh.resolve(repository, user, host, port)

    return parse(url, (repository.top or repository.common_dir) if repository else session.cwd, resolve_ssh)


def standing_at(session: Session, url: str) -> Standing:
    return standing_of(Map(), address_of(session, url))


def target_of(session: Session, url: str, *, refresh: bool = False) -> Target:
    """Return the target for a push URL. With `refresh`, a stale map is first brought up to date, if that is quick."""
    address, known = address_of(session, url), Map()
    standing = standing_of(known, address)
    if refresh and address.transport != "local" and not standing.pinned and catch_up(session, known):
        standing = standing_of(Map(), address)
    return Target(public=standing.public, url=url, key=address.key)


def default_target(session: Session) -> Target:
    """Return where `git push` would send the current branch. With nowhere to go, the rules for public apply."""
    remote = session.repository and remotes.push_remote(session.repository)
    urls = remotes.push_urls(session.repository, remote) if session.repository and remote else []
    targets = [target_of(session, url) for url in urls]
    return targets[0] if len(targets) == 1 else Target(public=not targets or any(target.public for target in targets))


def key_of(session: Session, remote_or_url: str) -> str:
    url = remotes.push_urls(session.repository, remote_or_url)[0] if session.repository else remote_or_url
    return address_of(session, url).key


def published_urls(session: Session) -> list[str]:
    """Return a URL for each of the repository's remotes that is known to be public, other than the target."""
    known = Map()
    addresses = {url: address_of(session, url) for url in remotes.all_urls(session.require_repository())}
    urls: dict[str, str] = {}
    for url, address in addresses.items():
        if url != session.target.url and standing_of(known, address).published:
            urls.setdefault(address.key, url)
    return list(urls.values())
