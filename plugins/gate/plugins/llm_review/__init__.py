"""A local language model's reading of a push, for confidential context that no pattern can match."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Diff, Finding, Setting, Settings, Skipped, hookimpl
from gate.hookspecs.health import Check
lazy from gate.plugins.llm_review import command, review

_LOOPBACK_URL = r"(?ai)(https?://)?(localhost|127(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|\[::1\])(:\d+)?(/[\w./-]*)?"


@hookimpl
def describe_plugin() -> About:
    return About(
        "A model that is already loaded reads what is going public",
        enabled=False,
        public_only=True,
        settings=(
            Setting("url", "text", "Where Ollama, llama.cpp or LM Studio listens.", shareable=_LOOPBACK_URL),
            Setting("model", "text", "The model to ask, if it is loaded. By default, the first that is."),
            Setting("timeout", "number", "How many seconds a whole review may take.", 120),
            Setting("token_env", "text", "The environment variable that holds the server's API key.", shareable=""),
        ),
        subcommands=(("llm-review", "Show which model would review a push, or score it"),),
    )


@hookimpl
def review_diff(diff: Diff, settings: Settings) -> Iterator[Finding | Skipped]:
    return review.review(diff, settings)


@hookimpl
def check_health(settings: Settings) -> Iterator[Check]:
    yield command.health(settings)


@hookimpl
def run_subcommand(args: Sequence[str], settings: Settings) -> int:
    return command.run(args, settings)
