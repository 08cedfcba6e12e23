"""Time gate beside gitleaks and Kingfisher, in one run, and print Markdown tables.

    python benchmarks/speed.py --peers DIR CLONE...

DIR holds the `gitleaks` and `kingfisher` programs. Time an installed wheel (`--gate`), on a machine that is otherwise
idle. The clones are only read. The hooks are timed in a scratch copy of the first.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import string
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from chart import chart

RANGES = 8
TERMS = 100


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    """The peak memory of the largest process."""


class Bench:
    def __init__(self, options, scratch):
        self.gate = [options.gate]
        self.gitleaks = [options.peers / "gitleaks", "git", "--no-banner", "--exit-code=0"]
        self.kingfisher = [options.peers / "kingfisher", "scan", ".", "--no-validate", "--no-update-check"]
        self.rounds = options.rounds
        self.scratch = scratch
        identity = {f"GIT_{role}_{part}": "bench" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
        self.env = {"PATH": os.environ["PATH"], "HOME": str(scratch / "home"), **identity}
        (scratch / "home").mkdir()

    def output(self, cwd, *command):
        return subprocess.run(command, cwd=cwd, env=self.env, capture_output=True, text=True).stdout

    def once(self, cwd, command, env=None, stdin=os.devnull):
        with open(stdin) as source:
            start = time.perf_counter()
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen(command, cwd=cwd, env=self.env | (env or {}), stdin=source, **quiet)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1, 200):  # 1 and 200 mean findings
            raise SystemExit(f"{command} failed in {cwd} with status {process.returncode}")
        return Timing(seconds, usage.ru_maxrss / (1e6 if os.uname().sysname == "Darwin" else 1e3))

    def compare(self, cwd, *runs, rounds=None):
        """Take turns, so that a slow minute slows all alike. Return each run's median, after one turn to warm up."""
        turns = [[self.once(cwd, *run) for run in runs] for _ in range((rounds or self.rounds) + 1)][1:]
        return [
            Timing(statistics.median(each.seconds for each in timings), max(each.megabytes for each in timings))
            for timings in zip(*turns, strict=True)
        ]

    def cold(self, clone):
        timing = self.once(clone, [*self.gate, "scan", "--range", "HEAD~..HEAD", "--public"])
        print(f"First run, with cold caches: {timing.seconds:.1f} s, {timing.megabytes:.0f} MB.\n")

    def histories(self, clones):
        """Return each history's times, for the chart."""
        columns = "| History | Commits | MB read | gitleaks | Kingfisher | gate | Ratio | `--public` | Ratio | Memory |"
        print(columns, "|---" + "|--:" * 9 + "|", sep="\n")
        ratios, times = [], {}
        scan = [*self.gate, "scan", "--range", "HEAD"]
        for clone in clones:
            scanned = json.loads(self.output(clone, *scan, "--format", "json"))["scanned"]
            runs = [*self.gitleaks, "--log-opts=HEAD"], self.kingfisher, [*scan, "--private"], [*scan, "--public"]
            gitleaks, kingfisher, *ours = self.compare(clone, *([run] for run in runs))
            times[clone.name] = [timing.seconds for timing in (gitleaks, kingfisher, *ours)]
            ratios.append([min(gitleaks.seconds, kingfisher.seconds) / timing.seconds for timing in ours])
            cells = [clone.name, f"{scanned['commits']:,}", f"{scanned['bytes'] / 1e6:,.0f}"]
            cells += [f"{timing.seconds:.2f} s" for timing in (gitleaks, kingfisher)]
            for timing, ratio in zip(ours, ratios[-1], strict=True):
                cells += [f"{timing.seconds:.2f} s", f"{ratio:.1f}x"]
            print("|", " | ".join([*cells, f"{max(timing.megabytes for timing in ours):.0f} MB"]), "|", flush=True)
        private, public = map(statistics.geometric_mean, zip(*ratios, strict=True))
        print(f"\nGeometric mean: {private:.1f}x, and {public:.1f}x with `--public`.\n")
        return times

    def clean_ranges(self, clone):
        """Return ranges of exactly three commits, drawn from the whole history, in which gate finds nothing."""
        tips = self.output(clone, "git", "rev-list", "--no-merges", "HEAD").split()[:-3]
        random.Random(0).shuffle(tips)
        for revisions in (f"{tip}~3..{tip}" for tip in tips):
            scan = (*self.gate, "scan", "--range", revisions, "--public")
            if "clean. Nothing found in 3 commits" in self.output(clone, *scan):
                yield revisions

    def small_ranges(self, clones):
        print(
            "| Clean three-commit ranges | gitleaks | gate | Ratio | `--public` | Ratio |",
            "|---" + "|--:" * 5 + "|",
            sep="\n",
        )
        for clone in clones:
            rows = []
            for _, revisions in zip(range(RANGES), self.clean_ranges(clone), strict=False):
                scan = [*self.gate, "scan", "--range", revisions]
                runs = [*self.gitleaks, f"--log-opts={revisions}"], [*scan, "--private"], [*scan, "--public"]
                rows.append([timing.seconds for timing in self.compare(clone, *([run] for run in runs))])
            theirs, *ours = map(statistics.median, zip(*rows, strict=True))
            cells = (f"{seconds * 1e3:.0f} ms | {seconds / theirs:.2f}" for seconds in ours)
            print(f"| {clone.name} | {theirs * 1e3:.0f} ms | {' | '.join(cells)} |", flush=True)
        print()

    def hooks(self, clone):
        work, message, refs = self.scratch / "work", self.scratch / "message", self.scratch / "refs"
        self.output(self.scratch, "git", "clone", "-q", clone, work)
        base = self.output(work, "git", "rev-parse", "HEAD").strip()
        for number in range(4):  # three commits, and a fourth change that is only staged
            (work / f"module_{number}.py").write_text("".join(f"value_{line} = {line}\n" for line in range(200)))
            self.output(work, "git", "add", ".")
            if number < 3:
                self.output(work, "git", "commit", "-qm", f"Add module {number}")
        message.write_text("Add a module\n")
        # The pre-commit framework runs gate's hook as a local one, so that no environment is built.
        hook = {
            "id": "gate",
            "name": "gate",
            "language": "system",
            "entry": f"{self.gate[0]} hook framework-pre-commit",
        }
        theirs = hook | {"entry": f"{self.gitleaks[0]} git --pre-commit --staged", "pass_filenames": False}
        for name, each in (("ours.yaml", hook), ("theirs.yaml", theirs)):
            (self.scratch / name).write_text(json.dumps({"repos": [{"repo": "local", "hooks": [each]}]}))
        hook, push = [*self.gate, "hook"], [*self.gitleaks, f"--log-opts={base}..HEAD"]
        print(f"| Hook | gitleaks | gate | With {TERMS} terms |", "|---|--:|--:|--:|", sep="\n")
        self.hook_row("pre-commit", work, [*hook, "pre-commit"], [*self.gitleaks, "--pre-commit", "--staged"])
        if framework := shutil.which("pre-commit"):
            runs = ([framework, "run", "--config", self.scratch / name] for name in ("ours.yaml", "theirs.yaml"))
            self.hook_row("The same, through the pre-commit framework", work, *runs)
        self.hook_row("commit-msg", work, [*hook, "commit-msg", message])
        for name in ("pre-push, three commits", "pre-push, with a finding"):
            tip = self.output(work, "git", "rev-parse", "HEAD").strip()
            refs.write_text(f"HEAD {tip} refs/heads/main {base}\n")
            self.hook_row(name, work, [*hook, "pre-push", "origin", clone], push, refs)
            (work / "module_2.py").write_text(f"see {token()}\n")
            self.output(work, "git", "commit", "-qa", "--amend", "--no-edit")

    def hook_row(self, name, work, ours, theirs=None, stdin=os.devnull):
        terms = {"GATE_TERMS": "\n".join(f"codename{number} project" for number in range(TERMS))}
        runs = [*([[theirs]] if theirs else []), (ours, None, stdin), (ours, terms, stdin)]
        cells = [f"{timing.seconds * 1e3:.0f} ms" for timing in self.compare(work, *runs, rounds=self.rounds * 3)]
        print("|", " | ".join([name, *([] if theirs else [""]), *cells]), "|", flush=True)


def token(seed=0):
    return "ghp_" + "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=36))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--peers", required=True, type=lambda path: Path(path).resolve())
    parser.add_argument("--gate", default=shutil.which("gate"), type=os.path.abspath)
    parser.add_argument("--rounds", default=7, type=int)
    parser.add_argument("--chart", type=Path, help="write the whole-history times to this SVG file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        bench.cold(options.clones[0])
        times = bench.histories(options.clones)
        if options.chart:
            options.chart.write_text(chart(times))
        bench.small_ranges(options.clones)
        bench.hooks(options.clones[0])


if __name__ == "__main__":
    main()
