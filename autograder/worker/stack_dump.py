"""How the grader learns a worker's line when no Python can run there: after a crash, or inside 9**9**9."""

import faulthandler
import os
import re
import signal
import sys
from pathlib import Path

from pacman.student_code.tracebacks import Line, student_line

if sys.platform == "win32":
    import ctypes

    def _event(pid: int) -> ctypes.c_void_p:
        """Each process that asks for this name gets the same event."""
        return ctypes.c_void_p(ctypes.windll.kernel32.CreateEventW(None, True, False, f"pacman-worker-{pid}"))


def prepare(log: int) -> None:
    """In the worker: write the stack to the log on a crash or on demand, and then end."""
    faulthandler.enable(log)
    if sys.platform == "win32":
        # When the event is set, a thread of the system calls raise(SIGABRT). That needs no turn in Python.
        handle, abort, for_ever, once = ctypes.c_void_p(), ctypes.cdll.ucrtbase["raise"], -1, 8
        ctypes.windll.kernel32.RegisterWaitForSingleObject(
            ctypes.byref(handle), _event(os.getpid()), abort, int(signal.SIGABRT), for_ever, once
        )
    else:
        faulthandler.register(signal.SIGPROF, log, chain=True)


def demand(pid: int) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetEvent(event := _event(pid))
        ctypes.windll.kernel32.CloseHandle(event)
    else:
        os.kill(pid, signal.SIGPROF)


def lines_in(log: str, folder: Path) -> list[Line]:
    """The lines of a dump that are in the student's folder, outermost first."""
    own = {path.name: str(path) for path in folder.glob("*.py")}
    return [
        student_line(own[Path(path).name], int(number[:9]), function)
        for path, number, function in reversed(re.findall(r'File "(.+)", line (\d+) in (\S+)', log))
        if Path(path).name in own and "pacman" not in Path(path).parts[-3:-1]
    ]
