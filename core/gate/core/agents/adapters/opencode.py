"""OpenCode, through the plugin in `setup/shims`. It talks as pi's extension does, but cannot ask."""

from gate.core.agents.adapters import pi
from gate.core.agents.messages import Json, Report

answer = pi.answer


def read(payload: Json) -> Report | None:
    return pi.read(payload, "opencode")
