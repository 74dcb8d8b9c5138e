"""How long `--watch` takes to answer a save, and what a student who hangs in every function costs.

python benchmarks/waits.py
"""

import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

ROOT = Path(__file__).parents[1]
GRADER = [sys.executable, ROOT / "autograder.py"]


def agents(folder: Path, hang: str = "") -> Path:
    """A copy of the reference agents, with this line in place of each answer."""
    shutil.copytree(ROOT / "agents", folder)
    for file in folder.glob("*.py") if hang else ():
        file.write_text(re.sub(r"(?s)# BEGIN SOLUTION.*?# END SOLUTION", hang, file.read_text()))
    return folder


def seconds_after_a_save(folder: Path) -> float:
    file, waits = folder / "td_learning.py", []
    with subprocess.Popen(
        [*GRADER, "--watch", "--agents", folder], stdout=subprocess.PIPE, text=True
    ) as grader:
        assert grader.stdout
        next(line for line in grader.stdout if "Watching" in line)
        for _ in range(9):
            started = perf_counter()
            file.write_text(file.read_text() + "\n")
            next(line for line in grader.stdout if line.startswith("Total"))
            waits.append(perf_counter() - started)
            sleep(0.5)  # the next save comes while the other questions are being graded
        grader.terminate()
    return median(waits)


def cpu_seconds(*arguments: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([*GRADER, *map(str, arguments)], capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def costs(folder: Path, hang: str) -> tuple[float, float]:
    """The CPU seconds at home, and as a class of one."""
    own = agents(folder / "class" / "student", hang)
    in_class = cpu_seconds("class", own.parent, "--out", folder / "grades", "--no-hidden")
    return cpu_seconds("--agents", own), in_class


def main() -> None:
    with TemporaryDirectory() as scratch:
        print(f"From a save to its report: {seconds_after_a_save(agents(Path(scratch, 'watched'))):.3f} s")
        for number, hang in enumerate(("", "while True: pass")):
            at_home, in_class = costs(Path(scratch, str(number)), hang)
            print(f"{hang or 'The reference agents'}: {at_home:.1f} CPU s at home, {in_class:.1f} in `class`")


if __name__ == "__main__":
    main()
