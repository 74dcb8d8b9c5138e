"""The scripts in docs/experiments.md, and the cost of `import pacman`."""

import re
import shutil

from PIL import Image

import pacman


def test_the_scripts_in_the_docs_run(python, root, tmp_path):
    scripts = re.findall(r"```python\n(.*?)```", (root / "docs/experiments.md").read_text("utf-8"), re.DOTALL)
    assert len(scripts[0].splitlines()) <= 10
    shutil.copytree(root / "agents", tmp_path / "agents")
    run = python("-c", "\n".join(scripts), cwd=tmp_path)
    assert run.returncode == 0, run.stderr
    assert float(re.search(r"wins (\d+)%", run.stdout)[1]) >= 90
    with Image.open(tmp_path / "curve.png") as picture:
        assert len(picture.getcolors(1_000_000)) > 50


def test_importing_the_package_imports_nothing_else(python):
    run = python("-c", "import sys; old = set(sys.modules); import pacman; print(*set(sys.modules) - old)")
    assert run.stdout.split() == ["pacman"]


def test_every_public_name_is_there():
    assert [getattr(pacman, name).__name__ for name in pacman.__all__] == pacman.__all__
    assert not hasattr(pacman, "make_word")
