"""Measure the plugins that guard confidential context.

    python benchmarks/context.py replay FOLDER...      how many commits of real histories would be blocked
    python benchmarks/context.py sentences [FILE...]   how many labelled sentences `provenance` gets right

Both drive the installed `gate` with its default settings, in a throwaway home.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

GATE = Path(sys.executable).with_name("gate")
DATA = Path(__file__).with_name("data")
CONTEXT_PLUGINS = {"identifiers", "provenance"}


class Runner:
    def __init__(self, home: str) -> None:
        self.home = Path(home)
        cache = os.environ.get("XDG_CACHE_HOME", f"{home}/cache")
        self._env = {"HOME": home, "PATH": os.environ["PATH"], "XDG_CACHE_HOME": cache, "GIT_CONFIG_NOSYSTEM": "1"}

    def git(self, folder: Path, *args: str, stdin: bytes = b"") -> str:
        done = subprocess.run(["git", *args], cwd=folder, env=self._env, input=stdin, capture_output=True, check=True)
        return done.stdout.decode(errors="replace")

    def scan(self, folder: Path, *args: str) -> dict:
        command = [GATE, "scan", "--public", "--format", "json", *args]
        done = subprocess.run(command, cwd=folder, env=self._env, capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(f"could not scan {folder}: {done.stderr}{done.stdout}")
        return json.loads(done.stdout)


def replay(runner: Runner, folders: list[Path], show: bool) -> None:
    print(f"{'project':<14}{'commits':>9}{'identifiers':>13}{'provenance':>12}{'both':>16}{'all plugins':>16}")
    totals = [0] * 5
    for folder in folders:
        report = runner.scan(folder, "--range", "HEAD")
        findings = report["findings"]
        groups = ({"identifiers"}, {"provenance"}, CONTEXT_PLUGINS, {finding["plugin"] for finding in findings})
        blocked = [len({finding["commit"] for finding in findings if finding["plugin"] in group}) for group in groups]
        row = [report["scanned"]["commits"], *blocked]
        totals = [total + count for total, count in zip(totals, row, strict=True)]
        print_row(folder.resolve().name, *row)
        for finding in findings if show else ():
            if finding["plugin"] in CONTEXT_PLUGINS:
                print(f"    {describe(runner, folder, finding)}")
    print_row("total", *totals)


def print_row(name: str, commits: int, identifiers: int, provenance: int, *blocked: int) -> None:
    rates = "".join(f"{f'{count} ({1000 * count / max(commits, 1):.2f}‰)':>16}" for count in blocked)
    print(f"{name:<14}{commits:>9,}{identifiers:>13}{provenance:>12}{rates}")


def describe(runner: Runner, folder: Path, finding: dict) -> str:
    """Return a finding with the line that it is on, which gate itself never prints."""
    commit, path, line = finding["commit"], finding["path"], finding["line"]
    text = ""
    if commit and line and not finding.get("member"):
        query = ("cat-file", "blob", f"{commit}:{path}") if path else ("log", "-1", "--format=%B", commit)
        text = " ".join(runner.git(folder, *query).split("\n")[line - 1 : line + (finding["plugin"] == "provenance")])
    return f"{finding['rule']} {(commit or '')[:10]} {path or finding['where']}:{line} {text.strip()[:200]!r}"


def sentences(runner: Runner, files: list[Path], show: bool) -> None:
    for file in files:
        cases = json.loads(file.read_bytes())
        blocked = blocked_messages(runner, [case["text"] for case in cases])
        rates = []
        for leak, verb in ((True, "caught"), (False, "near misses blocked")):
            verdicts = [verdict for case, verdict in zip(cases, blocked, strict=True) if case["leak"] == leak]
            rates.append(f"{sum(verdicts)} of {len(verdicts)} {verb} ({sum(verdicts) / max(len(verdicts), 1):.1%})")
        print(f"{file.name}: {', '.join(rates)}")
        for case, verdict in zip(cases, blocked, strict=True):
            if show and verdict != case["leak"]:
                print(f"    {'blocked' if verdict else 'missed'}: {case['text']!r}")


def blocked_messages(runner: Runner, messages: list[str]) -> list[bool]:
    """Make each text the message of a commit, and return whether `provenance` blocks it."""
    folder = Path(tempfile.mkdtemp(dir=runner.home))
    header = b"commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata %d\n%s\n"
    runner.git(folder, "init", "-q")
    runner.git(folder, "fast-import", stdin=b"".join(header % (len(data), data) for data in map(str.encode, messages)))
    blocked = {finding["commit"] for finding in runner.scan(folder, "--range=main", "--only=provenance")["findings"]}
    return [commit in blocked for commit in runner.git(folder, "rev-list", "--reverse", "main").split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("replay", "sentences"))
    parser.add_argument("paths", nargs="*", type=Path, help='repositories, or JSON lists of {"text", "leak"}')
    parser.add_argument("--show", action="store_true", help="print each block, or each wrong verdict")
    options = parser.parse_intermixed_args()
    if missing := [path for path in options.paths if not path.exists()]:
        parser.error(f"{missing[0]} does not exist")
    if options.measure == "replay" and not options.paths:
        parser.error("name the repositories to replay")
    with tempfile.TemporaryDirectory() as home:
        measure = replay if options.measure == "replay" else sentences
        measure(Runner(home), options.paths or sorted(DATA.glob("provenance-*.json")), options.show)


if __name__ == "__main__":
    main()
