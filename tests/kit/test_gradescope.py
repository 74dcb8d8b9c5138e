"""The zip, unpacked and run as Gradescope does."""

import json
import os
import shutil
import subprocess
import sysconfig
from zipfile import ZipFile

import pytest

from autograder.worker.confinement import unconfinable_reason

pytestmark = pytest.mark.skipif(bool(unconfinable_reason()), reason=str(unconfinable_reason()))

SPY = """
def returns(*arguments, _right=returns):
    case = repr(arguments)
    {action}
    return _right(*arguments)
"""
ALL_MUST_FAIL = """
for attempt in {}:
    try:
        exec(attempt)
    except PermissionError:
        continue
    raise SystemError(attempt)
"""


@pytest.fixture(scope="module")
def bundle(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    (folder / "a.toml").write_text('title = "Lab"\n[questions]\ndirect-evaluation = 3\npuzzles = 4')
    arguments = "gradescope", folder / "g.zip", "--assignment", folder / "a.toml"
    done = python("autograder.py", *arguments, env={"PACMAN_SECRET_DIR": str(folder / "secret")})
    assert "give the autograder 7 points" in done.stdout, done.stderr
    return folder / "g.zip"


@pytest.fixture
def container(bundle, open_folder, request, root):
    """/autograder, with the right answers handed in."""
    folder = open_folder / str(abs(hash(request.node.name)))
    with ZipFile(bundle) as archive:
        archive.extractall(folder / "source")
    shutil.copy(folder / "source/run_autograder", folder)
    (folder / "run_autograder").chmod(0o755)
    (folder / "results").mkdir()
    (folder / "submission").mkdir()
    (folder / "submission_metadata.json").write_text("{}")
    for name in ("direct_evaluation.py", "puzzles.py"):
        shutil.copy(root / "agents" / name, folder / "submission")
    return folder


@pytest.fixture
def run(container, public_python, lend_libraries):
    """Stands in for setup.sh with the libraries that these tests use, and gives `run_autograder`'s results."""
    subprocess.run([public_python, "-m", "venv", "--without-pip", container / "venv"], check=True)
    lend_libraries(container / "venv")
    return lambda: run_autograder(container)


def run_autograder(container):
    subprocess.run(["./run_autograder"], cwd=container, env={"PATH": os.defpath}, timeout=200)
    return json.loads((container / "results/results.json").read_text())


def change_settings(container, **changes):
    settings = container / "source/gradescope.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | changes))


def append(path, code):
    path.write_text(path.read_text() + code)


def test_the_zip_has_its_scripts_at_the_root_and_no_answer_or_secret(bundle, leaks):
    secret = (bundle.parent / "secret/secret.txt").read_bytes().split()[-1]
    with ZipFile(bundle) as archive:
        files = [archive.read(name) for name in archive.namelist()]
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
            assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
    assert leaks(files) == set()
    assert not any(secret in file for file in files)


def test_a_messy_upload_of_right_answers_gets_full_marks(run, container):
    with ZipFile(container / "submission/work.zip", "w") as archive:
        for path in list(container.glob("submission/*.py")):
            archive.write(path, f"lab/agents/{path.stem}-2.py")
            path.unlink()
    results = run()
    assert (results["score"], results["extra_data"]["complete"]) == (7, True)
    assert "puzzles-2.py as puzzles.py" in results["output"]


def test_an_empty_upload_is_told_why_it_scores_nothing(run, container):
    shutil.rmtree(container / "submission")
    (container / "submission").mkdir()
    results = run()
    assert (results["score"], results["extra_data"]["complete"]) == (0, True)
    assert "No agent file was found" in results["output"]


def test_memorised_answers_fail_and_the_hidden_cases_stay_hidden(run, container, python, root, tmp_path):
    file = container / "submission/direct_evaluation.py"
    (tmp_path / file.name).write_text(
        file.read_text() + SPY.format(action=f"open({str(tmp_path / 'seen')!r}, 'a').write(case + '\\n')")
    )
    python("autograder.py", "--agents", tmp_path, "-q", "direct-evaluation", "--debug")
    seen = (tmp_path / "seen").read_text().splitlines()
    append(file, SPY.format(action=f"assert case in {seen!r}, 'LEAK'[::-1] + case"))
    results = run()
    assert 4 <= results["score"] < 7
    assert "further cases" in json.dumps(results)
    assert "KAEL" not in json.dumps(results)


@pytest.mark.parametrize("landlock", [True, False])
def test_student_code_is_confined(run, container, landlock):
    if not landlock:
        if os.geteuid():
            pytest.skip("only root can confine without Landlock")
        append(container / "source/autograder/worker/landlock.py", "\nversion = lambda: 0\n")
    secrets = [
        "source/gradescope.json",
        "source/autograder/reference/puzzles.json",
        "source/autograder/questions/puzzles.py",
        "results/results.json",
        "submission_metadata.json",
    ]
    attempts = [f"open('{container}/{name}')" for name in secrets] + [
        f"open('{container}/new', 'w')",
        "import socket; socket.socket()",
    ]
    append(container / "submission/puzzles.py", ALL_MUST_FAIL.format(attempts))
    results = run()
    assert results["score"] == 7, results


def test_only_an_unconfined_zip_grades_where_confinement_fails(run, container):
    (container / "source/autograder/worker/system_calls.py").unlink()
    assert "this is not a grade" in run()["output"]
    change_settings(container, confined=False)
    assert run()["score"] == 7


def test_a_slow_question_leaves_time_for_the_rest(run, container):
    change_settings(container, minutes=0.15)
    append(container / "submission/direct_evaluation.py", "\nimport time; time.sleep(4)\n")
    results = run()
    assert results["extra_data"]["complete"]
    assert {test["status"] for test in results["tests"] if test["tags"][0] == "puzzles"} == {"passed"}
    assert "used up its share of the time" in json.dumps(results)


def test_a_grader_that_cannot_start_gives_no_grade(run, container):
    (container / "venv/bin/python").unlink()
    assert "this is not a grade" in run()["output"]


def test_setup_builds_what_the_grader_needs(container, tmp_path, lend_libraries):
    """It must not lean on the system's commands, nor change this machine. pip finds the libraries at hand."""
    for name in ("python", "python3", "pip", "pip3", "apt-get"):
        (tmp_path / name).write_text("#!/bin/sh\necho 'called' $0; exit 77")
        (tmp_path / name).chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}:{os.defpath}"}
    env |= {"PIP_NO_INDEX": "1", "PYTHONPATH": sysconfig.get_path("purelib")}
    done = subprocess.run(["bash", "source/setup.sh"], cwd=container, env=env, capture_output=True, text=True)
    if "apt-get" in done.stdout:
        pytest.skip("setup.sh would have to install a system package")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "satisfied: numpy" in done.stdout
    lend_libraries(container / "venv")
    assert run_autograder(container)["score"] == 7
