"""Time the pre-receive hook on a warm push of three commits, beside a hook that runs gitleaks.

Usage: python benchmarks/server.py REPOSITORY GITLEAKS [--runs N]

The server holds the repository's history but for the last three commits. A hook's time is the median of the whole
push, less the median of the same push with no hook.
"""

import argparse
import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GATE = Path(sys.executable).with_name("gate")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=os.path.abspath)
    parser.add_argument("gitleaks", type=os.path.abspath)
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "PATH": os.environ["PATH"]}

        def run(*argv, cwd=home):
            subprocess.run(argv, cwd=cwd, env=env, check=True, capture_output=True)

        run("git", "clone", "--bare", options.repository, "client")
        servers = {name: Path(home, name) for name in ("none", "gate", "gitleaks")}
        for server in servers.values():
            run("git", "init", "--bare", server)
            run("git", "-C", "client", "push", server, "HEAD~3:refs/heads/main")
        run(GATE, "terms", "add", "Quillfeather Labs")
        run(GATE, "install", "--server", cwd=servers["gate"])
        hook = servers["gitleaks"] / "hooks/pre-receive"
        scan = f'{shlex.quote(options.gitleaks)} git --no-banner --log-opts="$new --not --all" .'
        hook.write_text(f"#!/bin/sh\nwhile read -r old new ref; do {scan} || exit; done\n")
        hook.chmod(0o755)

        samples = {name: [] for name in servers}
        for _ in range(options.runs):
            for name, server in servers.items():
                copy = shutil.copytree(server, Path(home, "copy"), copy_function=os.link)
                start = clocks()
                run("git", "-C", "client", "push", copy, "HEAD:refs/heads/main")
                samples[name].append([now - then for now, then in zip(clocks(), start, strict=True)])
                shutil.rmtree(copy)
    medians = {name: list(map(statistics.median, zip(*rows, strict=True))) for name, rows in samples.items()}
    for name in ("gate", "gitleaks"):
        wall, cpu = (1000 * (total - bare) for total, bare in zip(medians[name], medians["none"], strict=True))
        print(f"{name:<9} {wall:5.0f} ms elapsed {cpu:5.0f} ms of CPU")


def clocks():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
