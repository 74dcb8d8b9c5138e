import json
import shutil

import pytest


@pytest.fixture
def submission(root, tmp_path):
    """A copy of the reference agents. `submission.edit(file, old, new)` changes it."""

    class Submission:
        folder = tmp_path / "mes agents é"

        def edit(self, file, old, new):
            text = (self.folder / file).read_text(encoding="utf-8")
            assert text.count(old) == 1
            (self.folder / file).write_text(text.replace(old, new), encoding="utf-8")
            return text[: text.index(old)].count("\n") + 1

    shutil.copytree(root / "agents", Submission.folder, ignore=shutil.ignore_patterns("__pycache__"))
    return Submission()


@pytest.fixture
def autograder(python, root, tmp_path):
    """Run `python autograder.py`. The result also has `tests`, from results.json, by question/check."""

    def run(*arguments, **options):
        results = tmp_path / "results.json"
        done = python(root / "autograder.py", *arguments, "--results", results, **options)
        assert "Traceback" not in done.stderr
        done.results = json.loads(results.read_text(encoding="utf-8")) if results.exists() else {"tests": []}
        done.tests = {"/".join(test["tags"]): test for test in done.results["tests"]}
        done.failed = [name for name, test in done.tests.items() if test["status"] == "failed"]
        return done

    return run
