"""Remotes: which one a push goes to, at which URL, and one name for all the spellings of a URL."""

import os

from gate.core.git.repository import Repository


def remote_names(repository: Repository) -> list[str]:
    keys = (key.removeprefix("remote.").rpartition(".") for key in repository.config if key.startswith("remote."))
    return list(dict.fromkeys(name for name, _, setting in keys if setting in ("url", "pushurl")))


def push_remote(repository: Repository) -> str | None:
    """Return the remote, or URL, that a bare `git push` uses."""
    branch, names = repository.branch, remote_names(repository)
    for key in (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote"):
        if (remote := repository.setting(key)) and remote != ".":
            return remote
    return "origin" if "origin" in names else names[0] if len(names) == 1 else None


def push_urls(repository: Repository, remote: str) -> list[str]:
    """Return the URLs that a push to a remote, or to a URL, goes to, after `pushurl` and `insteadOf`."""
    if explicit := repository.config.get(f"remote.{remote}.pushurl"):
        return [_rewrite(repository, url, "insteadof") or url for url in explicit]
    urls = repository.config.get(f"remote.{remote}.url", [remote])
    for_push = [rewritten for url in urls if (rewritten := _rewrite(repository, url, "pushinsteadof"))]
    return for_push or [_rewrite(repository, url, "insteadof") or url for url in urls]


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


def url_key(url: str, top: str | None = None) -> str:
    """Return `host/path` for a network URL, without credentials, and the real path for a local one."""
    scheme, has_scheme, rest = url.partition("://")
    if has_scheme and scheme != "file":
        authority, _, path = rest.partition("/")
        host = authority.rpartition("@")[2]
        host = host if host.endswith("]") else host.rpartition(":")[0] or host
    elif not has_scheme and ":" in url.partition("/")[0]:  # scp's form, or a remote helper's
        authority, _, path = url.partition(":")
        host = authority.rpartition("@")[2]
    else:
        return os.path.realpath(os.path.join(top or "", os.path.expanduser(rest if has_scheme else url)))
    return f"{host or 'unknown'}/{path.strip('/').removesuffix('.git')}".lower()
