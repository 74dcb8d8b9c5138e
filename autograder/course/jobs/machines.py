"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import logging
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from multiprocessing import Pipe, get_context
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

from autograder.course.jobs.job import Criteria, Job, run_elsewhere, run_job, stop_jobs, unfit_reason
from autograder.grading.verdicts import Verdict
from autograder.worker.faults import GraderFault
from pacman._internal.cores import cores
from pacman.cli.program import complain
from pacman.errors import InputError

CONNECT_SECONDS = 10
WORKER_SECONDS = 30
_busy = Lock()  # held while this process runs a job


class Machines(NamedTuple):
    submit: Callable[[Job], Future[list[Verdict]]]
    width: Callable[[], int]  # how many jobs can run at once


def open_machines(
    scheduler: str | None, processes: int | None, all_criteria: list[Criteria]
) -> AbstractContextManager[Machines]:
    return cluster(scheduler, all_criteria) if scheduler else this_machine(processes or cores() + 1)


@contextmanager
def this_machine(processes: int) -> Iterator[Machines]:
    """Each process has a pool to itself. In a shared pool, one that died would take every job with it."""
    lifeline, our_end = Pipe(duplex=False)

    def new_pool() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, get_context("spawn"), _live_on, (lifeline,))

    idle: SimpleQueue[ProcessPoolExecutor] = SimpleQueue()
    for _ in range(processes):
        idle.put(new_pool())

    def run(job: Job) -> list[Verdict]:
        pool = idle.get()
        try:
            for _ in range(2):
                with suppress(BrokenProcessPool):
                    return pool.submit(_run_here, job).result()
                pool = new_pool()
                if our_end.closed:
                    break
            raise GraderFault("The process that was grading this submission ended twice without a result.")
        finally:
            idle.put(pool)

    threads = ThreadPoolExecutor(processes)
    try:
        yield Machines(lambda job: threads.submit(run, job), lambda: processes)
    except BaseException:
        threads.shutdown(wait=False, cancel_futures=True)
        our_end.close()
        raise
    finally:
        threads.shutdown()
        while not idle.empty():
            idle.get().shutdown()
        our_end.close()
        lifeline.close()


def _run_here(job: Job) -> list[Verdict]:
    with _busy:
        return run_job(job)


def _live_on(lifeline: Any) -> None:
    """End this process, and the student's, once the main one lets go of the pipe or is killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        while not _busy.acquire(timeout=0.05):  # the job removes its folders as it unwinds
            stop_jobs()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


@contextmanager
def cluster(address: str, all_criteria: list[Criteria]) -> Iterator[Machines]:
    with _connected(address) as client:
        _require_fit(client, address, all_criteria)
        executor = client.get_executor(pure=False)

        def width() -> int:
            try:
                return sum(client.nthreads().values()) or _wait_for_a_worker(client, address)
            except (OSError, AttributeError):  # a client that has closed has no scheduler to ask
                raise InputError(f"Lost the scheduler at {address}. Run this again to carry on.") from None

        try:
            yield Machines(lambda job: executor.submit(run_elsewhere, job), width)
        finally:
            executor.shutdown(wait=False)


def _connected(address: str) -> Any:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from None
    for library in ("distributed", "tornado"):  # they log a traceback for each job when a connection breaks
        logging.getLogger(library).setLevel(logging.CRITICAL)
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from None


def _wait_for_a_worker(client: Any, address: str) -> int:
    """With none, Dask would keep our jobs waiting for ever. Returns how many there are then."""
    complain(f"Waiting up to {WORKER_SECONDS} s for a worker to join the scheduler at {address}.")
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise InputError(
            f"The scheduler at {address} has no worker. What was graded is kept: "
            "start a worker, and run this again to carry on."
        ) from None
    return 1


def _require_fit(client: Any, address: str, all_criteria: list[Criteria]) -> None:
    if not client.nthreads():
        _wait_for_a_worker(client, address)
    public = [criteria._replace(hidden=None) for criteria in all_criteria]
    # Not as tasks: a task that a worker cannot import ends that worker, and then waits for ever.
    for worker, reason in client.run(unfit_reason, public, on_error="return").items():
        if isinstance(reason, Exception):
            reason = f"It must be able to import the same version of this kit: {reason!r:.200}"
        if reason:
            raise InputError(f"The Dask worker {worker} cannot grade. {reason}")
    try:
        client.run_on_scheduler(unfit_reason, [])
    except Exception as error:
        raise InputError(f"The Dask scheduler must be able to import this kit too: {error!r:.200}") from None
