"""Makes an editor's Run button grade an agent file. There is nothing here for you to change.

When a file of agents/ is run by itself, Python looks for `pacman` beside that file, and finds this. This makes
way for the real package, one folder up, and then grades the file's questions.
"""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "pacman":
    folder = Path(__file__).resolve().parents[1]
    sys.path[:] = [str(folder.parent), *(path for path in sys.path if Path(path).resolve() != folder)]
    for package in ("pacman", "agents"):
        sys.modules.pop(package, None)
        import_module(package)

    script = Path(getattr(sys.modules["__main__"], "__file__", "")).resolve()
    if script.parent == folder and script.is_file():
        import_module("autograder.cli.run_button").grade_file(script)
