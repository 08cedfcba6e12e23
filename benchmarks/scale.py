"""Time gate on generated jobs of a large size and of a tenth of that, and print a Markdown table.

    python benchmarks/scale.py [--gate PROGRAM]

Each job ends with a planted token, so a scan that stopped early fails the benchmark.
"""

import argparse
import json
import os
import random
import shutil
import string
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from speed import Bench, token

LINE = "a line of ordinary words, number {}, which holds nothing of interest\n"


def commit(number, files, ref="main"):
    yield f"commit refs/heads/{ref}\ncommitter A <a@example.com> {number} +0000\ndata 0\n"
    for path, text in files:
        yield f"M 644 inline {path}\ndata {len(text)}\n{text}\n"


def commits(size):
    for number in range(size):
        text = token() if number == size - 1 else LINE.format(number) * 20
        yield from commit(number, [(f"part{number % 10}/file{number % 100}", text)])


def files(size):
    named = ((f"part{number // 100}/file{number}", LINE.format(number) * 20) for number in range(size - 1))
    return commit(0, [*named, ("z", token())])


def refs(size):
    for number in range(size):
        yield from commit(number, [("file", token() if number == size - 1 else LINE.format(number))], f"b{number}")


def terms(_):
    return commits(100)


def findings(size):
    lines = [f"see {token(number)}\n" for number in range(size)]
    return commit(0, [(f"file{start}", "".join(lines[start : start + 100])) for start in range(0, size, 100)])


def megabytes(size):
    block = "".join(map(LINE.format, range(14_000)))
    return commit(0, [("large", block * (size * 10**6 // len(block)) + token())])


JOBS = {
    "commits": (commits, 100_000),
    "files in one commit": (files, 100_000),
    "refs in one push": (refs, 1000),
    "terms": (terms, 10_000),
    "findings": (findings, 100_000),
    "MB in one file": (megabytes, 300),
}


def prepare(bench, make, size):
    """Make the job, check gate's answer, and return how to run it."""
    work, pushed = bench.scratch / "work", bench.scratch / "refs"
    bench.output(bench.scratch, "git", "init", "-b", "main", work)
    bench.output(work, "git", "init", "--bare", "remote.git")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=work, env=bench.env, input="".join(make(size)).encode())
    command, stdin = [*bench.gate, "scan", "--range", "HEAD", "--public", "--format", "json"], os.devnull
    if make is terms:
        words = ("".join(random.Random(number).choices(string.ascii_lowercase, k=12)) for number in range(size))
        add = [*bench.gate, "terms", "add"]
        subprocess.run(add, env=bench.env, input="\n".join(words), text=True, check=True, capture_output=True)
    if make is refs:
        layout = f"--format=%(refname) %(objectname) %(refname) {'0' * 40}"
        pushed.write_text(bench.output(work, "git", "for-each-ref", layout))
        command, stdin = [*bench.gate, "hook", "pre-push", "origin", work / "remote.git"], pushed
        report = subprocess.run(command, cwd=work, env=bench.env, input=pushed.read_bytes(), capture_output=True)
        assert b"1 finding in" in report.stderr, report.stderr
    else:
        report = json.loads(bench.output(work, *command))
        assert (len(report["findings"]), report["errors"]) == (size if make is findings else 1, [])
    return work, (command, None, stdin)


def measure(bench, make, size):
    with ProcessPoolExecutor(1) as apart:  # A child's peak memory starts from its parent's.
        work, run = apart.submit(prepare, bench, make, size).result()
    [timing] = bench.compare(work, run)
    shutil.rmtree(work)
    shutil.rmtree(bench.scratch / "home/.local", ignore_errors=True)
    return f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gate", default=shutil.which("gate"), type=os.path.abspath)
    parser.add_argument("--rounds", default=1, type=int)
    parser.set_defaults(peers=Path())
    options = parser.parse_args()
    print("| Job | A tenth of it | All of it |", "|---|--:|--:|", sep="\n")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for name, (make, size) in JOBS.items():
            cells = (measure(bench, make, each) for each in (size // 10, size))
            print(f"| {size:,} {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
