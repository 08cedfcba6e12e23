"""Which of your GitHub repositories are public."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Settings, Visibility, accounts_setting, hookimpl
lazy from gate.plugins.github.api import GitHub


@hookimpl
def describe_plugin() -> About:
    return About(
        "Which of your GitHub repositories are public",
        enabled=False,
        settings=(accounts_setting("https://github.com"),),
    )


@hookimpl
def refresh_visibility(remotes: Sequence[str], settings: Settings) -> Iterator[Visibility]:
    return GitHub.survey(settings, remotes)
