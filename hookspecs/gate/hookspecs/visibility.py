"""What `refresh_visibility` reports."""

from typing import NamedTuple

from gate.hookspecs.about import Setting


class Visibility(NamedTuple):
    """What a forge says about one repository."""

    urls: tuple[str, ...]
    """Its clone URLs, in any spelling. The first identifies it from one refresh to the next."""
    public: bool
    mirrors: tuple[str, ...] | None = ()
    """The URLs that it is push-mirrored to, or None if the forge would not say. It is then not taken for private."""


def accounts_setting(default_url: str | None = None) -> Setting:
    """Return the `accounts` setting that `gate.hookspecs.forge` reads.

    A server and its token share one record, so that no second config file can send the token elsewhere.
    """
    fields = (
        Setting("url", "text", "The forge's address, as in a browser.", default_url, required=not default_url),
        Setting("token_env", "text", "The name of an environment variable that holds the token."),
        Setting("token_command", "text", "A shell command that prints the token, if that variable is not set."),
    )
    return Setting("accounts", "records", "The accounts whose repositories are listed.", fields=fields)
