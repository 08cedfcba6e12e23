"""What a plugin says about itself: when it runs, and the settings it takes."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

type Settings = Mapping[str, Any]
"""A plugin's validated settings. Every declared name is present, with its default if nobody set it."""


class File(NamedTuple):
    """A file that holds policy: rules, allow lists and the like."""

    name: str
    data: bytes
    trusted: bool
    """False for repository content that no person has approved. Such a file may add checks, never remove any."""


class Setting(NamedTuple):
    """One option under `plugins: {NAME: {...}}`.

    | `kind`                            | In YAML                             | In `settings`                    |
    |-----------------------------------|-------------------------------------|----------------------------------|
    | `bool`, `int`, `number`, `text`   | a scalar                            | the value, or `default`          |
    | `list`                            | a list of texts                     | a list: `default`, then the rest |
    | `map`                             | texts to texts                      | a dict                           |
    | `files`                           | paths, relative to the config file  | a list of `File`                 |
    | `records`                         | a list of mappings with `fields`    | a list of dicts                  |

    Scalars in the repository's config replace those in the user's. Collections add up.
    """

    name: str
    kind: Literal["bool", "int", "number", "text", "list", "map", "files", "records"]
    help: str
    default: Any = None
    choices: tuple[str, ...] = ()
    """The only texts that are accepted, for a `text`, the items of a `list` or the values of a `map`."""
    fields: tuple[Any, ...] = ()
    """The `Setting`s of each record."""
    required: bool = False
    """Whether each record must have this field."""
    tightens: bool | tuple[Any, ...] = False
    """Whether an untrusted `.gate.yaml` may set this: true if no value can let anything through, or the values that
    cannot. Leave it false for anything that disables, allows, runs a command or names a URL."""
    shareable: str | None = None
    """For a `text` that could send content elsewhere or run a program: an expression that the whole value must match
    in any file but the user's own config, however trusted. Empty keeps the setting to the user's own config."""


class About(NamedTuple):
    """The result of `describe_plugin`. It is cached until the plugin's files change, so it must be constant."""

    summary: str = ""
    enabled: bool = True
    """Whether the plugin runs when no config mentions it. Giving it any setting turns it on."""
    public_only: bool = False
    """Whether its leak checks run for public targets only."""
    settings: tuple[Setting, ...] = ()
    subcommands: tuple[tuple[str, str], ...] = ()
    """The name and one-line help of each `gate NAME` command that its `run_subcommand` handles."""
    policy_files: tuple[str, ...] = ()
    """Files at the top of a repository that it reads with `host.policy_file`, and that `gate trust` pins."""
    allow_comments: tuple[str, ...] = ()
    """Markers that clear its findings on their line once trusted, as `gate:allow` does for every plugin."""
    ignored_files: bool = False
    """Whether its findings stop an agent's write even to a file that git ignores."""
