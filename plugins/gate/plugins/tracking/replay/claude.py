"""Claude Code's transcripts."""

from gate.hookspecs.rehearsal import Scene
from gate.plugins.tracking.replay.calls import Fields, Reader, blocks, part, text

_SHELL_TOOLS = ("Bash", "Monitor")
_MODES_THAT_NEVER_PROMPT = ("auto", "dontAsk", "bypassPermissions")


class Claude(Reader):
    agent = "claude"
    types = ("user", "assistant", "permission-mode")

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._mode = ""
        self._positions: dict[str, int] = {}

    def read(self, record: Fields) -> None:
        self._session = text(record, "sessionId") or self._session
        self._mode = text(record, "permissionMode") or self._mode
        for block in blocks(record, "tool_use"):
            if block.get("name") in _SHELL_TOOLS:
                self._use(record, block)
        for block in blocks(record, "tool_result"):
            position = self._positions.pop(text(block, "tool_use_id"), None)
            if position is not None and (prompted := _prompted(record, block)) is not None:
                self.calls[position] = self.calls[position]._replace(prompted=prompted)

    def _use(self, record: Fields, block: Fields) -> None:
        self._directory = self._place(text(record, "cwd"))
        prompts = self._mode not in _MODES_THAT_NEVER_PROMPT and not text(record, "entrypoint").startswith("sdk-")
        branch = text(record, "gitBranch")
        scene = Scene(self._directory, "" if branch == "HEAD" else branch, record.get("isSidechain") is True, prompts)
        command, call = text(part(block, "input"), "command"), text(block, "id")
        if command:
            self._positions[call] = len(self.calls)
        self._add(record, call and call + text(record, "timestamp"), command, scene, None if prompts else False)


def _prompted(record: Fields, result: Fields) -> bool | None:
    """Recent releases say who decided on a call. Older ones record only a refusal."""
    if source := text(part(record, "permissionDecision"), "source"):
        return source.startswith("user")
    if (kind := text(record, "toolDenialKind")) in ("user-rejected", "permission-rule"):
        return kind == "user-rejected"
    return text(result, "content").startswith("The user doesn't want to proceed") or None
