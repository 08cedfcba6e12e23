"""A pytest kit for plugins: real repositories in a throwaway home, judged by the real `gate`.

Turn its fixtures on with `pytest_plugins = ["gate.testing"]` in `conftest.py`, or with `-p gate.testing`.
"""

from gate.testing.fixtures import gate_cache, json_server, plugin, repo, sandbox
from gate.testing.reports import Decision, Files, Found, Remote, Report, Result
from gate.testing.sandboxes import Repo, Sandbox
from gate.testing.servers import JsonServer, Request
from gate.testing.tester import PluginTester

__all__ = [
    "Decision",
    "Files",
    "Found",
    "JsonServer",
    "PluginTester",
    "Remote",
    "Repo",
    "Report",
    "Request",
    "Result",
    "Sandbox",
    "gate_cache",
    "json_server",
    "plugin",
    "repo",
    "sandbox",
]
