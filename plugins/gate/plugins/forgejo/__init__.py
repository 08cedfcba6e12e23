"""Which of your Forgejo and Gitea repositories are public or mirrored."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Settings, Visibility, accounts_setting, hookimpl
lazy from gate.plugins.forgejo.api import Forgejo


@hookimpl
def describe_plugin() -> About:
    return About(
        "Which of your Forgejo and Gitea repositories are public or mirrored",
        enabled=False,
        settings=(accounts_setting(),),
    )


@hookimpl
def refresh_visibility(remotes: Sequence[str], settings: Settings) -> Iterator[Visibility]:
    return Forgejo.survey(settings, remotes)
