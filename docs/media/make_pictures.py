"""Make the docs' pictures from real runs. It needs the master copy and Linux or macOS, and no display.

python docs/media/make_pictures.py
"""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.insert(0, str(ROOT))

from autograder.edits import agents_with, edited, known_mistakes  # noqa: E402
from pacman.activities.menu import Menu  # noqa: E402
from pacman.views import theme  # noqa: E402
from pacman.views.display import display  # noqa: E402
from pacman.views.screens.menu import MenuScreen  # noqa: E402

RECORDINGS = {
    "learning.gif": "watch -p linear-q -l classic -x 50 --speed 2",
    "lab.png": "gridworld -i 5 --cell 2,2",
    "cliff.png": "gridworld -l cliff-walk -p sarsa -x 500 --compare --light",
}
QUESTION, MISTAKE = "value-iteration", "the sweep overwrites values"
LETTER, LINE, MARGIN = 20, 28, 28  # pixels
ANSI = theme.BLACK, theme.VERMILION, theme.GREEN, theme.YELLOW, theme.SKY, theme.PINK, theme.SKY, theme.INK
COLOURS = TerminalTheme(theme.BACKGROUND.dark, theme.INK.dark, [colour.dark for colour in ANSI])


def grader_output() -> str:
    """What `python autograder.py` prints, in colour, for the reference agents with one known mistake."""
    mistake = next(each for each in known_mistakes(ROOT, QUESTION) if MISTAKE in each.name)
    with (
        agents_with(ROOT / "agents", edited(ROOT / "agents", mistake)) as wrong,
        TemporaryDirectory() as folder,
    ):
        shutil.copytree(wrong, Path(folder, "agents"))
        for name in ("autograder", "pacman", "layouts"):
            shutil.copytree(ROOT / name, Path(folder, name))
        for name in ("autograder.py", "assignment.toml"):
            shutil.copy(ROOT / name, folder)
        status, output = on_a_terminal([sys.executable, "autograder.py", "-q", QUESTION], folder)
    if status != 1:
        sys.exit(f"The grader should have taken points off, but it said:\n{output}")
    return f"\x1b[2m$\x1b[0m python autograder.py -q {QUESTION}\n{output.rstrip()}"


def on_a_terminal(command: list[str], folder: str) -> tuple[int, str]:
    """A command's exit status and output. It uses colour only on a terminal, so it is given one."""
    ours, theirs = os.openpty()
    process = subprocess.Popen(command, cwd=folder, stdout=theirs, stderr=subprocess.DEVNULL)
    os.close(theirs)
    output = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(ours, 4096):
            output += chunk
    os.close(ours)
    return process.wait(), output.decode().replace("\r\n", "\n")


def terminal_picture(output: str) -> Image.Image:
    fonts = Path(get_data_path(), "fonts", "ttf")
    plain, bold = (ImageFont.truetype(fonts / f"DejaVuSansMono{kind}.ttf", LETTER) for kind in ("", "-Bold"))
    lines, advance = Text.from_ansi(output).split("\n"), round(plain.getlength("0"))
    size = max(map(len, lines)) * advance + 2 * MARGIN, len(lines) * LINE + 2 * MARGIN
    picture = Image.new("RGB", size, theme.BACKGROUND.dark)
    pen, console = ImageDraw.Draw(picture), Console()
    for row, line in enumerate(lines):
        for column, letter in enumerate(line.plain):
            style = line.get_style_at_offset(console, column)
            colour = tuple(style.color.get_truecolor(COLOURS)) if style.color else theme.INK.dark
            at = MARGIN + column * advance, MARGIN + row * LINE
            pen.text(at, letter, theme.MUTED.dark if style.dim else colour, bold if style.bold else plain)
    return picture


def record_menu(path: Path) -> None:
    """The menu, just after the first three questions have been graded."""
    with TemporaryDirectory() as folder:
        agents = shutil.copytree(
            ROOT / "agents", Path(folder, "agents"), ignore=shutil.ignore_patterns("__*__")
        )
        shutil.copy(ROOT / "assignment.toml", folder)
        questions = ["-q", "value-iteration", "-q", "puzzles", "-q", "prioritized-sweeping"]
        subprocess.run(
            [sys.executable, "autograder.py", "--agents", agents, *questions], cwd=ROOT, check=True
        )
        menu = Menu(agents, Path(folder, "scores.json"))
        menu.choose(menu.modes, menu.modes.names.index("Watch"))
        path.unlink(missing_ok=True)
        display(MenuScreen(menu), path)


def save_small(picture: Image.Image, path: Path) -> None:
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def main() -> None:
    for name, line in RECORDINGS.items():
        (HERE / name).unlink(missing_ok=True)  # once shrunk, it no longer passes for the kit's own
        command = [sys.executable, "-m", "pacman", *line.split(), "--record", str(HERE / name)]
        subprocess.run(command, cwd=ROOT, check=True)
    record_menu(HERE / "menu.png")
    for name in ("lab.png", "cliff.png", "menu.png"):
        save_small(Image.open(HERE / name).convert("RGB"), HERE / name)
    save_small(terminal_picture(grader_output()), HERE / "grader.png")
    for name in (*RECORDINGS, "menu.png", "grader.png"):
        print(f"{name}: {(HERE / name).stat().st_size / 1000:,.0f} kB")


if __name__ == "__main__":
    main()
