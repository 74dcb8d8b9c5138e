"""Follows docs/extending.md in a copy of the repository."""

import re
import shutil


def test_adding_a_question_and_a_mistake(python, root, tmp_path):
    for folder in ("agents", "autograder", "instructor", "layouts", "pacman"):
        shutil.copytree(root / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(root / "autograder.py", tmp_path)
    page = (root / "docs" / "extending.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL))
    for name, code in files.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    (tmp_path / "assignment.toml").write_text(
        'format = 1\ntitle = "A lab"\n[questions]\ndifferential-q = 3\n'
    )

    def run(*arguments):
        return python(*arguments, cwd=tmp_path, env={"PYTHONPATH": ""})

    printed = ""
    for command in re.findall(r"^python (.*)$", page, re.MULTILINE):
        done = run(*command.split())
        assert done.returncode == 0, done.stdout + done.stderr
        printed += done.stdout
    assert re.search(r"100 scored +100.0%", printed)
    assert "3/3" in printed
    assert "Known mistakes: 1; 1 lose points, 1 are named" in printed

    (tmp_path / "agents" / "differential_q.py").write_text(
        files["agents/differential_q.py"].replace("reward - self.average", "reward")
    )
    assert "the average is not subtracted" in run("autograder.py", "-q", "differential-q").stdout
