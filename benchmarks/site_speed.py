"""How quickly a site can be used, in headless Chromium: python benchmarks/site_speed.py [--commands]

It needs npm, chromium and `pip install playwright`. `--commands` also clicks every command of the assignment.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "site"))

from conftest import QUIET, Host, Student  # noqa: E402

# Each frame that Python has drawn starts with a box over the whole canvas.
COUNT_FRAMES = """() => {
    const { roundRect } = CanvasRenderingContext2D.prototype;
    window.frames_drawn = 0;
    CanvasRenderingContext2D.prototype.roundRect = function (x, y, width, ...rest) {
        if (this.canvas.id === "canvas" && !x && !y && width >= this.canvas.width) window.frames_drawn += 1;
        roundRect.call(this, x, y, width, ...rest);
    };
}"""


def timed(label: str, start: float) -> None:
    print(f"{label:<70}{perf_counter() - start:8.2f} s", flush=True)


def wait_for_a_screen_or_the_end(student: Student) -> None:
    student.page.wait_for_function("window.frames_drawn > 5 || output.ariaBusy === 'false'")


def measure(student: Student, host: Host, start: float) -> None:
    page = student.page
    page.wait_for_selector(".cm-content")
    timed("The assignment and the editor", start)
    student.wait_for_python()
    timed("Python", start)
    student.run("python autograder.py -q value-iteration")
    print(f"{'Sent before the first grade':<70}{sum(size for _, size in host.sent) / 1e6:8.2f} MB")
    page.set_input_files("#picker", sorted((ROOT / "agents").glob("*.py")))
    page.wait_for_selector("#output:has-text('Opened agents/value_iteration.py')")
    for command in ("python autograder.py -q value-iteration", "python autograder.py"):
        start = perf_counter()
        student.run(command)
        timed(f"{command} ({page.inner_text('#total')})", start)
    page.evaluate(COUNT_FRAMES)
    for command in ("play", "watch -p linear-q", "gridworld -p q-learning"):
        page.evaluate("window.frames_drawn = 0")
        student.start(f"python -m pacman {command}")
        wait_for_a_screen_or_the_end(student)
        page.keyboard.press("ArrowLeft")
        before = page.evaluate("window.frames_drawn")
        sleep(3)
        print(f"{command:<70}{(page.evaluate('window.frames_drawn') - before) / 3:8.0f} frames a second")


def click_every_command(student: Student) -> None:
    page = student.page
    for button in page.locator("button.run[value^='python -m']").all():
        page.evaluate("window.frames_drawn = 0")
        start = perf_counter()
        button.dispatch_event("click")
        wait_for_a_screen_or_the_end(student)
        timed(button.get_attribute("value")[17:85], start)
        if any(word in (output := page.text_content("#output")) for word in ("Error", "stopped")):
            print(output)


with TemporaryDirectory() as folder, sync_playwright() as driver:
    subprocess.run([sys.executable, ROOT / "autograder.py", "site", folder, "--preset", "all"], check=True)
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    page, host = browser.new_page(viewport={"width": 1366, "height": 768}), Host(folder)
    page.set_default_timeout(600_000)
    start = perf_counter()
    measure(student := Student(page, host.address), host, start)
    if "--commands" in sys.argv:
        click_every_command(student)
