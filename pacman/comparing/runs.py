"""Run several agents over several seeds, each run in a worker process."""

import os
import signal
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing import active_children, get_context, parent_process
from pathlib import Path
from threading import Thread
from time import process_time
from typing import NamedTuple

from pacman._internal.cores import cores
from pacman.catalog import make_agent, make_world
from pacman.comparing.curves import POINTS
from pacman.comparing.entrants import Entrant
from pacman.errors import AgentError, Diverged, InputError
from pacman.planning import is_planner, mdp_of, plan
from pacman.student_code.messages import describe_fault, is_explained
from pacman.student_code.sanity_checks import check_estimates
from pacman.training import Tally, in_parts, practice, results, tally


class Conditions(NamedTuple):
    """What is the same for every run."""

    layout: str
    ghosts: str
    step_limit: int | None
    training: int
    games: int
    sweeps: int | None
    folder: Path


class Figures(NamedTuple):
    """What one run gave."""

    trained: list[Tally]
    scored: Tally
    seconds: float  # of processor time
    diverged: str = ""  # the message, if it did


Job = tuple[Entrant, int]  # who plays, and with which seed


def run_all(
    jobs: Sequence[Job], conditions: Conditions, workers: int | None = None
) -> Generator[Figures, None, None]:
    """Each job's run, in order. An agent's error stops them all."""
    count = min(workers or cores(), len(jobs), 61)  # Windows allows no more
    others = set(active_children())
    with ProcessPoolExecutor(count, get_context("spawn"), _start_worker) as pool:
        try:
            futures = [pool.submit(_run_or_explain, entrant, seed, conditions) for entrant, seed in jobs]
            pool.submit(int)  # the pool only starts to watch its newest worker at the next submission
            for future in futures:
                yield future.result()
        except BaseException as error:
            for worker in set(active_children()) - others:
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise AgentError(
                    "A run ended abruptly: it ran out of memory, or the agent quit Python."
                ) from None
            raise


def run_one(entrant: Entrant, seed: int, conditions: Conditions) -> Figures:
    """The same run as `train` makes with this seed."""
    layout, ghosts, step_limit, training, games, sweeps, folder = conditions
    world = make_world(layout, ghosts=ghosts, step_limit=step_limit, seed=seed)
    agent = make_agent(entrant.agent, world, entrant.settings, seed=seed, folder=folder)
    started = process_time()
    if is_planner(agent):
        agent = plan(agent, mdp_of(world), sweeps)
    trained = in_parts(practice(world, agent, training, seed), training, POINTS)
    scored = tally(islice(results(world, agent, seed, learning=False), games))
    seconds = process_time() - started
    check_estimates(world, agent)
    return Figures(trained, scored, seconds)


def _run_or_explain(entrant: Entrant, seed: int, conditions: Conditions) -> Figures:
    """The student's lines do not survive the trip between processes, so a fault is put into words here."""
    where = f"{entrant.label}, with seed {seed}:"
    try:
        return run_one(entrant, seed, conditions)
    except Diverged as error:  # that is a result too, and says nothing of the other settings
        return Figures([], Tally(), 0.0, str(error))
    except InputError as error:
        raise InputError(f"{where} {error}") from None
    except (Exception, SystemExit) as error:
        if not is_explained(error):
            raise
        raise AgentError(f"{where}\n{describe_fault(error).removeprefix('Error: ')}") from None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    sys.stdout = sys.stderr  # what agents print stays out of the results
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
