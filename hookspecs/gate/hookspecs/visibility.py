"""What `refresh_visibility` reports."""

from typing import NamedTuple


class Visibility(NamedTuple):
    """What a forge says about one repository."""

    urls: tuple[str, ...]
    """Its clone URLs, in any spelling."""
    public: bool
    mirrors: tuple[str, ...] | None = ()
    """The URLs that it is push-mirrored to, or None if the forge would not say."""
