"""What an agent would run in, and what it could reach."""

import re
from collections.abc import Iterator

from gate.plugins.posture.evidence import Evidence
from gate.plugins.posture.machine import Machine

# The runtime, a variable or a file, and what that must hold. Where several layers show, the first counts.
_SIGNS = (
    ("microvm", "/proc/cmdline", r"virtio_mmio\.device=|kata-containers"),
    ("sandbox", "$container", r"^(firejail|flatpak)$"),
    ("container", "/.dockerenv", ""),
    ("container", "/run/.containerenv", ""),
    ("container", "$container", "."),
    ("container", "$KUBERNETES_SERVICE_HOST", "."),
    ("container", "/proc/1/cgroup", r"docker|kubepods|containerd|libpod|lxc"),
    ("sandbox", "$SANDBOX_RUNTIME", "."),
    ("sandbox", "$CODEX_SANDBOX", "."),
    ("sandbox", "/.flatpak-info", ""),
)
_CI_VARIABLES = ("GITHUB_ACTIONS", "GITLAB_CI", "BUILDKITE", "CIRCLECI", "TF_BUILD", "CI")
_STRANGERS_EVENTS = ("pull_request_target", "issues", "issue_comment", "discussion", "discussion_comment")


def ci_variable(machine: Machine) -> str | None:
    return next((name for name in _CI_VARIABLES if machine.env.get(name, "").lower() in ("true", "1")), None)


def examine(machine: Machine) -> Iterator[Evidence]:
    yield _runtime(machine)
    interfaces = re.findall(r"(?m)^\s*(\S+):", machine.read("/proc/net/dev"))
    proxied = any(name.lower() in ("http_proxy", "https_proxy", "all_proxy") for name in machine.env)
    if interfaces == ["lo"] and not proxied:
        yield Evidence("egress", "none", "loopback-only", "loopback is the only network interface")
    if (event := machine.env.get("GITHUB_EVENT_NAME")) in _STRANGERS_EVENTS:
        yield Evidence("input", "adversarial", "ci-event", f"a stranger can set off this job's event, {event}", "mixed")


def _runtime(machine: Machine) -> Evidence:
    level, sign = next(((level, sign) for level, sign, text in _SIGNS if _shows(machine, sign, text)), ("host", ""))
    variable, lasting = ci_variable(machine), machine.env.get("RUNNER_ENVIRONMENT") == "self-hosted"
    if variable and not lasting and level != "microvm":
        level, sign = "ci", f"${variable}"
    return Evidence("runtime", level, level, f"shown by {sign}" if sign else "no sign of a sandbox, container or VM")


def _shows(machine: Machine, sign: str, text: str) -> bool:
    if not text:
        return machine.has(sign)
    return bool(re.search(text, machine.env.get(sign[1:], "") if sign.startswith("$") else machine.read(sign)))
