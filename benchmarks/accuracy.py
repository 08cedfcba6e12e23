"""How well gate and gitleaks find labelled credentials, and how often they would block ordinary commits.

    python benchmarks/accuracy.py --creddata CREDDATA_CHECKOUT --histories REPOSITORY...
    python benchmarks/accuracy.py --sample FOLDER LABELS.csv

Scoring is by line. A labelled credential that spans lines counts once, and is found if any of its lines is reported.
Precision is given twice: over labelled lines, and with every finding on an unlabelled line counted as false.
No value is printed.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

GATE = Path(sys.executable).with_name("gate")
type Place = tuple[str, int]


class Label(NamedTuple):
    path: str
    first: int
    last: int
    true: bool
    category: str

    @property
    def places(self) -> set[Place]:
        return {(self.path, line) for line in range(self.first, self.last + 1)}


def read_labels(files: Iterable[Path], columns: tuple[str, ...]) -> Iterator[Label]:
    for file in files:
        with file.open(newline="", encoding="utf-8") as stream:
            for row in csv.DictReader(stream):
                path, first, last, truth, category = (row[column] for column in columns)
                yield Label(path.removeprefix("data/"), int(first), int(last), truth == "T", category)


class Scanners:
    """Runs each scanner with its default rules, in a throwaway home."""

    def __init__(self, home: str, gitleaks: str | None) -> None:
        self._gitleaks = gitleaks
        self._home = Path(home)
        self._env = {"HOME": home, "PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        if cache := os.environ.get("XDG_CACHE_HOME"):
            self._env["XDG_CACHE_HOME"] = cache
        (self._home / "gate.yaml").write_text("plugins: {secrets: {gitleaks_files: false}}\n")
        (self._home / "gitleaks.toml").write_text("[extend]\nuseDefault = true\n")

    def in_folder(self, folder: Path) -> Iterator[tuple[str, set[Place]]]:
        findings = self._gate(folder, "--only", "secrets", "./")["findings"]
        top = self._top(folder)
        yield "gate", {(os.path.relpath(top / item["path"], folder), item["line"]) for item in findings}
        if self._gitleaks:
            yield "gitleaks", {(item["File"], item["StartLine"]) for item in self._run_gitleaks(folder, "dir")}

    def in_history(self, repository: Path) -> tuple[int, dict[str, int]]:
        """Return the number of commits, and how many of them each scanner would block."""
        report = self._gate(repository, "--private", "--range", "HEAD")
        blocked = {"gate": len({item["commit"] for item in report["findings"]})}
        if self._gitleaks:
            findings = self._run_gitleaks(repository, "git", "--log-opts=HEAD")
            blocked["gitleaks"] = len({item["Commit"] for item in findings})
        return report["scanned"]["commits"], blocked

    def _top(self, folder: Path) -> Path:
        """Return the directory that gate's paths start from."""
        return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)

    def _gate(self, cwd: Path, *args: str) -> dict:
        return self._report(cwd, GATE, "scan", "--format", "json", "--config", self._home / "gate.yaml", *args)

    def _run_gitleaks(self, cwd: Path, *args: str) -> list[dict]:
        config = self._home / "gitleaks.toml"
        return self._report(cwd, self._gitleaks, *args, "--redact", "-c", config, "-f", "json", "-r", "-", ".")

    def _report(self, cwd: Path, *command):
        result = subprocess.run(command, cwd=cwd, env=self._env, capture_output=True, text=True)
        if result.returncode > 1 or not result.stdout:
            sys.exit(f"{command[0]} failed in {cwd}:\n{result.stderr}{result.stdout[-2000:]}")
        return json.loads(result.stdout)


def score(labels: list[Label], reported: set[Place], without: str | None = None) -> str:
    """Return one row of the table. Lines labelled only as the category `without` count neither way."""
    counted = [label for label in labels if label.category != without]
    true = {(label.path, label.first): label.places for label in counted if label.true}
    false = {place for label in counted for place in label.places}.difference(*true.values())
    found = sum(bool(places & reported) for places in true.values())
    wrong = len(reported & false)
    unlabelled = len(reported.difference(*(label.places for label in labels)))
    cells = [found, wrong, unlabelled, f"{found / max(len(true), 1):.3f}"]
    for errors in (wrong, wrong + unlabelled):
        cells += [f"{found / max(found + errors, 1):.3f}", f"{2 * found / max(found + errors + len(true), 1):.3f}"]
    return " | ".join(map(str, cells))


def print_sample(scanners: Scanners, folder: Path, labels: list[Label]) -> None:
    labels = [label for label in labels if (folder / label.path).exists()]
    if not labels:
        sys.exit(f"None of the labelled files is in {folder}. In a CredData checkout, run download_data.py first.")
    print("| Scanner | Labels | True | False | Unlabelled | Recall | Precision | F1 | Strict precision | Strict F1 |")
    print("|---" * 10 + "|")
    for name, reported in scanners.in_folder(folder):
        print(f"| {name} | all | {score(labels, reported)} |")
        print(f"| {name} | without UUID | {score(labels, reported, 'UUID')} |")


def print_histories(scanners: Scanners, repositories: list[Path]) -> None:
    rows = {repository.name: scanners.in_history(repository) for repository in repositories}
    names = list(next(iter(rows.values()))[1])
    pooled = {name: sum(blocked[name] for _, blocked in rows.values()) for name in names}
    rows["all"] = sum(commits for commits, _ in rows.values()), pooled
    print(f"\n| Repository | Commits | {' | '.join(f'Blocked by {name} (in 1,000)' for name in names)} |")
    print("|---" * (2 + len(names)) + "|")
    for repository, (commits, blocked) in rows.items():
        cells = (f"{count} ({1000 * count / commits:.1f})" for count in blocked.values())
        print(f"| {repository} | {commits:,} | {' | '.join(cells)} |")


def main() -> None:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--creddata", type=absolute, help="a checkout of Samsung/CredData, with its data downloaded")
    parser.add_argument(
        "--sample",
        type=absolute,
        nargs=2,
        metavar=("FOLDER", "LABELS"),
        help="files, and a CSV with the columns path, line_start, line_end, truth and category",
    )
    parser.add_argument("--histories", type=absolute, nargs="+", metavar="REPOSITORY", help="full clones")
    parser.add_argument("--gitleaks", type=absolute, default=shutil.which("gitleaks"), help="default: the one on PATH")
    args = parser.parse_args()
    if not (args.creddata or args.sample or args.histories):
        parser.error("name something to measure: --creddata, --sample or --histories")
    with tempfile.TemporaryDirectory() as home:
        scanners = Scanners(home, args.gitleaks)
        if args.creddata:
            columns = "FilePath", "LineStart", "LineEnd", "GroundTruth", "Category"
            labels = read_labels(sorted(args.creddata.glob("meta/*.csv")), columns)
            print_sample(scanners, args.creddata / "data", list(labels))
        if args.sample:
            labels = read_labels(args.sample[1:], ("path", "line_start", "line_end", "truth", "category"))
            print_sample(scanners, args.sample[0], list(labels))
        if args.histories:
            print_histories(scanners, args.histories)


if __name__ == "__main__":
    main()
