"""Which of your GitLab projects are public or mirrored."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Settings, Visibility, accounts_setting, hookimpl
lazy from gate.plugins.gitlab.api import GitLab


@hookimpl
def describe_plugin() -> About:
    return About(
        "Which of your GitLab projects are public or mirrored",
        enabled=False,
        settings=(accounts_setting("https://gitlab.com"),),
    )


@hookimpl
def refresh_visibility(remotes: Sequence[str], settings: Settings) -> Iterator[Visibility]:
    return GitLab.survey(settings, remotes)
