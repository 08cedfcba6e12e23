"""What `observe_agent` reads. Import it from here: `gate.hookspecs` leaves it out, to spare the git hooks its cost."""

from typing import Literal, NamedTuple


class Event(NamedTuple):
    """Something that happened in a coding agent. Its texts are as the agent sent them: redact what you keep.

    | `kind`     | When                              | Also set                                                        |
    |------------|-----------------------------------|-----------------------------------------------------------------|
    | `start`    | A session starts or resumes       |                                                                 |
    | `prompt`   | The person sends a message        | `text`                                                          |
    | `decision` | gate has judged a call of a tool  | `call`, `tool`, `command`, `paths`, `writes`, `verdict`, `rule` |
    | `outcome`  | The tool has run                  | `call`, `tool`, `command`, `paths`, `writes`, `failed`, `text`  |

    What an agent does not reveal is empty.
    """

    kind: Literal["start", "prompt", "decision", "outcome"]
    agent: str
    """As in `gate hook NAME`."""
    session: str
    directory: str
    worker: bool = False
    """Whether this is a sub-agent, or a session that nobody attends. Its prompts are not a person's."""
    call: str = ""
    """The agent's id for one call of a tool, which ties an outcome to its decision."""
    tool: str = ""
    """The agent's own name for the tool."""
    command: str = ""
    """The whole line, for a shell tool."""
    paths: tuple[str, ...] = ()
    """The files that a file tool acts on, absolute or relative to `directory`."""
    writes: bool = False
    """Whether it changes those files."""
    verdict: Literal["", "allow", "defer", "ask", "deny"] = ""
    """What the agent was told, so `deny` for an `ask` that could not reach a person."""
    rule: str = ""
    failed: bool | None = None
    """None if the agent does not say."""
    text: str = ""
    """The prompt, or the tool's output."""
    request: str = ""
    """For an outcome, all the text that the agent gave the tool, which its output may repeat."""

    def __repr__(self) -> str:
        return f"<Event {self.kind} in {self.agent}>"
