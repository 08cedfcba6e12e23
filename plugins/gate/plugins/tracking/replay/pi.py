"""pi's sessions. pi itself never prompts."""

from gate.hookspecs.rehearsal import Scene
from gate.plugins.tracking.replay.calls import Fields, Reader, blocks, part, text


class Pi(Reader):
    agent = "pi"
    types = ("session", "message")

    def read(self, record: Fields) -> None:
        if record["type"] == "session":
            self._session = text(record, "id") or self._session
            self._directory = self._place(text(record, "cwd"))
        for block in blocks(record, "toolCall"):
            if block.get("name") == "bash":
                call, command = text(block, "id"), text(part(block, "arguments"), "command")
                self._add(record, call and call + text(record, "timestamp"), command, Scene(self._directory), False)
