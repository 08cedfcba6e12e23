"""From four levels to a colour, and to what would improve it."""

from collections.abc import Collection
from typing import NamedTuple

from gate.plugins.posture.evidence import UNKNOWN

COLOURS = ("green", "amber", "red")
_UNREAD = {"input": "invalid-config", "credentials": "unread"}


class Levels(NamedTuple):
    input: str
    runtime: str
    egress: str
    credentials: str


class Reason(NamedTuple):
    rating: str
    reason: str
    control: str


def reasons(levels: Levels, seen: Collection[str]) -> list[Reason]:
    """Return why the rating is not green, the worst first. `seen` holds the ids of the evidence."""
    mixed, adversarial = levels.input == "mixed", levels.input == "adversarial"
    on_host, limited = levels.runtime == "host", levels.egress in ("none", "limited")
    red = (
        ("docker-socket" in seen, "A Docker socket is in reach.", "Run the agent where it has none."),
        (
            "mcp-token" in seen,
            "A third party's MCP server holds a token that may write.",
            "Remove the server, or run it read-only.",
        ),
        (
            levels.credentials == "ambient",
            "Ambient credentials are in reach.",
            "Run the agent without them, or with one short-lived token and --credentials scoped.",
        ),
        (adversarial and not limited, "Adversarial input, and egress may be open.", "Limit egress to an allow-list."),
        (adversarial and levels.runtime != "microvm", "Adversarial input outside a microVM.", "Use a microVM."),
        (mixed and on_host, "Mixed input on the host.", "Use a container with limited egress, or a CI runner."),
    )
    amber = (
        (adversarial, "Adversarial input.", "Keep the microVM's egress limited, and discard it after each task."),
        (mixed and levels.runtime == "ci", "Mixed input on a CI runner.", "Have a person review before any merge."),
        (
            mixed and levels.runtime != "ci" and not on_host,
            "Mixed input.",
            f"{'Keep egress limited' if limited else 'Limit egress'} to an allow-list.",
        ),
        (mixed and levels.runtime == "sandbox", "A process sandbox shares the host's files.", "Use a container."),
        (on_host and not (mixed or adversarial), "Nothing isolates the agent.", "Use a sandbox or a container."),
        (levels.credentials == "scoped", "A token is in reach.", "Keep it short-lived, and to the agent's own branch."),
        *(
            (
                level == UNKNOWN,
                f"Unknown: {axis}.",
                "Repair the file that could not be read." if _UNREAD.get(axis) in seen else f"State it with --{axis}.",
            )
            for axis, level in levels._asdict().items()
        ),
    )
    rows = (("red", red), ("amber", amber))
    return [Reason(colour, why, control) for colour, rules in rows for applies, why, control in rules if applies]
