"""The sandbox of the public kit."""

from gate.testing.sandboxes import BIN, Repo, Sandbox

__all__ = ["BIN", "Repo", "Sandbox"]
