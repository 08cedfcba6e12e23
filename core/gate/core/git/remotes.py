"""Remotes: which one a push goes to, and at which URL."""

from gate.core.git.repository import Repository


def remote_names(repository: Repository) -> list[str]:
    keys = (key.removeprefix("remote.").rpartition(".") for key in repository.config if key.startswith("remote."))
    return list(dict.fromkeys(name for name, _, setting in keys if setting in ("url", "pushurl")))


def push_remote(repository: Repository) -> str | None:
    """Return the remote, or URL, that a bare `git push` uses."""
    usual = _push_remote_of(repository, None)
    keys = (key for key in repository.config if key.startswith("branch.") and key.endswith((".remote", ".pushremote")))
    if all(repository.setting(key) == usual for key in keys):  # Then git need not be asked for the branch.
        return usual
    return _push_remote_of(repository, repository.branch)


def _push_remote_of(repository: Repository, branch: str | None) -> str | None:
    names = remote_names(repository)
    for key in (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote"):
        if (remote := repository.setting(key)) and remote != ".":
            return remote
    return "origin" if "origin" in names else names[0] if len(names) == 1 else None


def push_urls(repository: Repository, remote: str) -> list[str]:
    """Return the URLs that a push to a remote, or to a URL, goes to, after `pushurl` and `insteadOf`."""
    if explicit := _configured(repository, remote, "pushurl"):
        return _rewritten(repository, explicit)
    urls = _configured(repository, remote, "url") or [remote]
    for_push = [rewritten for url in urls if (rewritten := _rewrite(repository, url, "pushinsteadof"))]
    return for_push or _rewritten(repository, urls)


def all_urls(repository: Repository) -> list[str]:
    """Return the URLs that the remotes fetch from, then those that they push to."""
    names = remote_names(repository)
    fetching = (url for name in names for url in _rewritten(repository, _configured(repository, name, "url")))
    return list(dict.fromkeys((*fetching, *(url for name in names for url in push_urls(repository, name)))))


def _configured(repository: Repository, remote: str, setting: str) -> list[str]:
    urls: list[str] = []
    for url in repository.config.get(f"remote.{remote}.{setting}", ()):
        urls = [*urls, url] if url else []  # An empty value clears the list.
    return urls


def _rewritten(repository: Repository, urls: list[str]) -> list[str]:
    return [_rewrite(repository, url, "insteadof") or url for url in urls]


def _rewrite(repository: Repository, url: str, setting: str) -> str | None:
    rules = [
        (prefix, key.removeprefix("url.").removesuffix(f".{setting}"))
        for key, prefixes in repository.config.items()
        if key.startswith("url.") and key.endswith(f".{setting}")
        for prefix in prefixes
        if url.startswith(prefix)
    ]
    if not rules:
        return None
    prefix, base = max(rules, key=lambda rule: len(rule[0]))
    return base + url.removeprefix(prefix)
