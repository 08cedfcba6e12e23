"""Running jobs, in several processes where that pays.

Workers are forked, so they inherit the loaded plugins and databases. `multiprocessing` would add a tenth to the time
of a typical whole-history scan just by being imported.
"""

import atexit
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn
lazy import pickle
lazy import select

from gate.core.failures import describe
from gate.core.scan.results import Outcome
from gate.core.scan.units import Job

type Runner = Callable[[Job, Callable[[], object]], Outcome]
_MOST_PROCESSES = 16
_WORTH_FORKING_UNITS = 300
_UNITS_A_REPORT = 100
_NUMBER_BYTES = 8


def processors() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(available or 1, _MOST_PROCESSES)


def run_jobs(jobs: Sequence[Job], make_runner: Callable[[], Runner], progress: Callable[[int], object]) -> Outcome:
    """Run every job and join the outcomes, in the jobs' order. `progress` hears how many more units are done."""
    workers = min(processors(), len(jobs)) if sum(job.size for job in jobs) >= _WORTH_FORKING_UNITS else 1
    if workers > 1:
        outcomes = _run_forked(jobs, make_runner(), progress, workers)
    else:
        jobs = [*jobs[:-1], *map(Job.started, jobs[-1:])]  # The commits come last. git reads while the runner loads.
        run = make_runner()
        outcomes = {index: run(job, lambda: progress(1)) for index, job in enumerate(jobs)}
    total = Outcome()
    for index in range(len(jobs)):
        if index in outcomes:
            total.add(outcomes[index])
        else:
            total.fail("a worker process died before it had scanned its share. The system may be short of memory.")
    return total


def _run_forked(jobs: Sequence[Job], run: Runner, progress: Callable[[int], object], count: int) -> dict[int, Outcome]:
    loads = pickle.loads  # This imports it before the fork, so that no worker does so again.
    sys.stdout.flush()
    waiting = sorted(range(len(jobs)), key=lambda index: jobs[index].size)
    outcomes: dict[int, Outcome] = {}
    workers: list[_Worker] = []
    try:
        for _ in range(count):
            workers.append(_Worker(jobs, run))
            workers[-1].assign(waiting.pop())
        while busy := [worker for worker in workers if worker.job is not None]:
            for worker in select.select(busy, (), ())[0]:
                message = loads(data) if (data := worker.receive()) else None
                if isinstance(message, int):
                    progress(message)
                elif message is None:
                    worker.job = None
                elif worker.job is not None:
                    outcomes[worker.job] = message
                    worker.assign(waiting.pop() if waiting else None)
    finally:
        for worker in workers:
            worker.stop()
    return outcomes


class _Worker:
    """A child process. It is sent a job's index, and answers with counts of units done and then the outcome."""

    def __init__(self, jobs: Sequence[Job], run: Runner) -> None:
        self.job: int | None = None
        orders, self._orders = os.pipe()
        self._answers, answers = os.pipe()
        self._pid = os.fork()
        for unused in (orders, answers) if self._pid else (self._orders, self._answers):
            os.close(unused)
        if not self._pid:
            _serve(orders, answers, jobs, run)

    def fileno(self) -> int:
        return self._answers

    def assign(self, job: int | None) -> None:
        self.job = job
        if job is None:
            os.kill(self._pid, 9)  # Its memory is freed while the others finish.
        else:
            with suppress(BrokenPipeError):  # Its death shows when its answers end.
                os.write(self._orders, job.to_bytes(_NUMBER_BYTES))

    def receive(self) -> bytes:
        """Return the next message, or nothing if the worker has died."""
        chunks, left = [], int.from_bytes(os.read(self._answers, _NUMBER_BYTES))
        while left and (chunk := os.read(self._answers, left)):
            chunks.append(chunk)
            left -= len(chunk)
        return b"" if left else b"".join(chunks)

    def stop(self) -> None:
        os.close(self._orders)
        os.close(self._answers)
        os.kill(self._pid, 9)
        atexit.register(os.waitpid, self._pid, 0)


def _serve(orders: int, answers: int, jobs: Sequence[Job], run: Runner) -> NoReturn:
    done = 0

    def send(message: int | Outcome) -> None:
        data = pickle.dumps(message)
        with open(answers, "wb", closefd=False) as pipe:
            pipe.write(len(data).to_bytes(_NUMBER_BYTES) + data)

    def on_unit() -> None:
        nonlocal done
        done += 1
        if not done % _UNITS_A_REPORT:
            send(_UNITS_A_REPORT)

    try:
        while order := os.read(orders, _NUMBER_BYTES):
            send(run(jobs[int.from_bytes(order)], on_unit))
    except Exception as error:
        failed = Outcome()
        failed.fail(f"internal error, please report it: {describe(error)}")
        send(failed)
    finally:
        os._exit(0)  # Whatever happened, this process must not go on as if it were its parent.
