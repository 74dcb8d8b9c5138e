"""What Python lacks in a browser: a way to be watched while it runs, a terminal, and numpy."""

import io
import json
import signal
import sys
import sysconfig
from importlib import import_module, invalidate_caches
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from itertools import takewhile
from traceback import walk_stack
from types import CodeType, FrameType, ModuleType
from typing import Any
from zipfile import ZipFile

from autograder.worker.ticker import PageTicker
from pacman.errors import InputError
from pacman.student_code.loading import is_student_frame, shown_path

ON_A_LAPTOP = ("matplotlib", "PIL", "pygame", "rich")
CHARACTERS_A_TICK = 20_000
MONITORING_TOOL = 4  # a number that no debugger or profiler takes


class Interpreter(io.TextIOBase, Loader):
    """`page` is the JavaScript side. This stands in for standard output, and is asked last about each import."""

    encoding = "utf-8"

    def __init__(self, page: Any) -> None:
        self.page, self._printed = page, ""
        self.missing_numpy = False
        sys.stdout = sys.stderr = self
        sys.stdin = io.StringIO()
        sys.meta_path.append(self)
        signal.signal(signal.SIGINT, self._tick)

    def write(self, text: str) -> int:
        self._printed = (self._printed + text)[-CHARACTERS_A_TICK:]
        return len(text)

    def send_prints(self) -> None:
        printed, self._printed = self._printed, ""
        self.page.tell(json.dumps({"kind": "printed", "text": printed}))

    def _tick(self, _: int, frame: FrameType | None) -> None:
        """The page sends this signal twenty times a second."""
        self.send_prints()
        stack = [each for each, _ in walk_stack(frame)]
        libraries = list(takewhile(lambda each: not is_student_frame(each), stack))
        if students := stack[len(libraries) :]:
            self._running(students[0].f_code, students[0].f_lineno)
        # Loading a library takes seconds here, and is not the student's time.
        if not any(each.f_code.co_filename.startswith("<frozen importlib") for each in libraries):
            PageTicker.tick(frame)

    def follow_lines(self) -> None:
        """Tell the page of each line as it first runs. No tick comes while one line is stuck inside C."""
        if sys.version_info >= (3, 12):
            monitoring = sys.monitoring

            def first_run(code: CodeType, number: int) -> object:
                if is_student_frame(sys._getframe(1)):
                    self._running(code, number)
                return monitoring.DISABLE

            if not monitoring.get_tool(MONITORING_TOOL):
                monitoring.use_tool_id(MONITORING_TOOL, "page")
            monitoring.register_callback(MONITORING_TOOL, monitoring.events.LINE, first_run)
            monitoring.set_events(MONITORING_TOOL, monitoring.events.LINE)
            monitoring.restart_events()

    def _running(self, code: CodeType, number: int) -> None:
        file = shown_path(code.co_filename)
        line = f"{file}:{number} in {code.co_name}"
        self.page.tell(json.dumps({"kind": "running", "line": line, "file": file, "first": number}))

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "numpy" or name in ON_A_LAPTOP else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in ON_A_LAPTOP:
            raise NotInBrowser(
                f"This needs {module.__name__}, which the browser does not have. Download your work, and run "
                "the command with the handout on a laptop."
            )
        if not (wheel := self.page.numpy()):
            self.missing_numpy = True
            raise NotInBrowser("numpy could not be fetched.")
        ZipFile(io.BytesIO(wheel.to_bytes())).extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
        del sys.modules["numpy"]
        import_module("numpy")


class NotInBrowser(InputError, ImportError):
    pass
