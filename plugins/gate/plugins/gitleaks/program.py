"""Running gitleaks over a private folder of excerpts."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from gate.hookspecs import GateError, Settings
from gate.plugins.gitleaks.policy import NAME_SUFFIX, Policy

_OPTIONS = ("--no-banner", "--no-color", "--log-level=error", "--exit-code=0", "--ignore-gitleaks-allow")
_PADDING = b" " * 264 + b"\n"
"""gitleaks skips a file whose first bytes name a binary format."""
_NAMES_WITH_RULES = re.compile(r"(?i)(\.(php|tf|hcl|ya?ml|p12|pfx|bb|bbappend|bbclass|inc)|nuget\.config)\Z")
"""The endings that gitleaks' built-in rules ask for. Any other is hidden, because it skips files by theirs."""
_LONGEST_NAME_BYTES = 200
_DEEPEST_PATH_BYTES = 700


class Input(NamedTuple):
    path: str | None
    data: bytes


class Hit(NamedTuple):
    rule: str
    description: str
    line: int
    secret: str


def run(inputs: Sequence[Input], policy: Policy, settings: Settings) -> dict[Input, list[Hit]]:
    if not (program := shutil.which(os.path.expanduser(settings["program"]))):
        raise GateError(
            f"the program {settings['program']} is not installed, or not on this hook's PATH. Install gitleaks 8.19 or"
            " later, set plugins.gitleaks.program to its path, or run: gate plugins disable gitleaks"
        )
    with tempfile.TemporaryDirectory(prefix="gate-gitleaks-") as folder:
        tree, report = os.path.join(folder, "tree"), os.path.join(folder, "report.json")
        os.mkdir(tree)
        for number, (path, data) in enumerate(inputs):
            _write(os.path.join(tree, _name(number, path or "", policy.reads_paths)), data)
        options = [*_OPTIONS, "--report-format=json", f"--report-path={report}"]
        if config := policy.write_config(folder):
            options.append(f"--config={config}")
        _execute([os.path.abspath(program), "dir", ".", *options], tree, settings["timeout"])
        return _read_report(report, inputs)


def _name(number: int, path: str, whole: bool) -> str:
    """Return where an input goes. Its number comes first, so no scanned file can pass for gitleaks' own config."""
    ending = _NAMES_WITH_RULES.search(path)
    if not (whole and path):
        return f"{number}-{ending[0] if ending else ''}"
    short = path.replace("\0", " ").encode(errors="replace")[-_DEEPEST_PATH_BYTES:]
    names = (name[-_LONGEST_NAME_BYTES:].decode(errors="ignore") for name in short.split(b"/"))
    safe = "/".join(name if name not in ("", ".", "..", ".git") else "_" for name in names)
    return f"{number}/{safe}{'' if ending else NAME_SUFFIX}"


def _write(path: str, data: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(_PADDING + data + b"\n")


def _execute(argv: list[str], tree: str, timeout: float) -> None:
    env = {name: value for name, value in os.environ.items() if not name.startswith(("GITLEAKS_", "BETTERLEAKS_"))}
    with tempfile.TemporaryFile() as log:  # A pipe would stay open in whatever a wrapper script had started.
        try:
            status = subprocess.call(
                argv, cwd=tree, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=timeout
            )
        except subprocess.TimeoutExpired:
            raise GateError(
                f"gitleaks did not finish in {timeout:g} s. Scan less at once, or raise plugins.gitleaks.timeout."
            ) from None
        except OSError as error:
            raise GateError(f"{argv[0]} cannot be run: {error.strerror}.") from None
        log.seek(0)
        said = log.read().decode(errors="replace")
    # It logs a file that it cannot read as an error, and then exits 0.
    if status or re.search(r"\b(ERR|FTL)\b", said):
        raise GateError(f"gitleaks failed, with exit status {status}. {_cause(said)}")


def _cause(said: str) -> str:
    """Name the failure. The program's own words could quote what it was reading."""
    if re.search("unknown (command|flag)", said):
        return "It must be release 8.19 or later."
    if re.search("(?i)config|regexp", said):
        return "It refuses its config. To see why, run: gitleaks stdin --config FILE </dev/null"
    return "Check that `gitleaks dir .` works."


def _read_report(path: str, inputs: Sequence[Input]) -> dict[Input, list[Hit]]:
    hits: dict[Input, list[Hit]] = {}
    try:
        with open(path, "rb") as file:
            report = json.load(file)
        if not isinstance(report, list):
            raise TypeError
        for entry in report:
            number = int(re.split("[-/]", entry["File"], maxsplit=1)[0])
            line = max(entry["StartLine"] - _PADDING.count(b"\n"), 1)
            description = entry["Description"] or "A secret."
            hits.setdefault(inputs[number], []).append(Hit(entry["RuleID"], description, line, entry["Secret"].strip()))
    except OSError, ValueError, LookupError, TypeError:
        raise GateError("gitleaks left no report in the JSON format of its release 8.") from None
    return hits
