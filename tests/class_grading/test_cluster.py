"""A real Dask cluster on loopback, whose machine has the kit but no agents, secret or submissions."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from typer import Exit

from autograder.cli.grade_class import grade_class
from autograder.course.jobs import machines
from autograder.course.store import Store
from pacman.errors import InputError

pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def cluster(machine):
    def start(program, *options):
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *options],
            cwd=machine,
            env=os.environ | {"PYTHONPATH": str(machine), "DASK_TEMPORARY_DIRECTORY": str(machine)},
            stderr=subprocess.DEVNULL,
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        while not (machine / "address.json").exists() or not (machine / "address.json").read_text().endswith(
            "}"
        ):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads((machine / "address.json").read_text())["address"]
        start("worker", address, "--nthreads", "2", "--no-nanny")
        yield address


def test_a_machine_without_the_kit_is_named(course, tmp_path):
    (tmp_path / "machine" / "autograder").mkdir(parents=True)
    (tmp_path / "machine" / "autograder" / "__init__.py").touch()  # hides any kit that is installed
    with cluster(tmp_path / "machine") as address:
        result = course.grade("--scheduler", address, "-q", "puzzles")
    assert result.returncode == 2 and "worker tcp://127.0.0.1" in result.stderr and "import" in result.stderr


def test_a_cluster_grades_as_this_machine_does_and_must_have_the_same_checks(course, tmp_path):
    for name in ("pacman", "autograder", "layouts"):
        shutil.copytree(course.master / name, tmp_path / "machine" / name)
    here = course.rows(), course.page("bob")
    shutil.rmtree(course.out)
    with cluster(tmp_path / "machine") as address:
        result = course.grade("--scheduler", address)
        assert result.returncode == 0 and "Questions run: 4." in result.stdout, result.stderr
        assert (course.rows(), course.page("bob")) == here

        course.edit("master/pacman/core.py", "\n", "\n\n")
        course.edit("master/assignment.toml", "value-iteration = 8", "")  # which is slow to prepare again
        result = course.grade("--scheduler", address)
        assert result.returncode == 2 and "differs from the master copy" in result.stderr


def test_the_loss_of_the_last_worker_stops_the_run_and_the_next_one_carries_on(
    term, answers, monkeypatch, capsys
):
    from distributed import LocalCluster

    names = ["ann", "bob", "cy", "dee", "eve"]
    for name in names:
        term.file(f"class/{name}/puzzles.py", answers["puzzles.py"])
    lab, keep = term.file("lab.toml", "[questions]\npuzzles = 6"), Store.keep

    def grade():
        options = {"assignment_file": lab, "hidden": False, "unconfined": True}
        grade_class(term.folder / "class", term.out, scheduler=local.scheduler_address, **options)

    def keep_and_lose_the_worker(*arguments):
        keep(*arguments)
        local.scale(0)

    monkeypatch.setattr(machines, "WORKER_SECONDS", 1)
    settings = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **settings) as local:
        with monkeypatch.context() as patch, pytest.raises(InputError, match="has no worker"):
            patch.setattr(Store, "keep", keep_and_lose_the_worker)
            grade()
        local.scale(1)
        local.wait_for_workers(1)
        with pytest.raises(Exit):
            grade()
    assert re.search("Questions run: [1-4]", capsys.readouterr().out)
    assert term.standing() == dict.fromkeys(names, "graded 6")
