"""One worker process, seen from the grader: start it, send it a message, and end it."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from autograder.worker.faults import GraderFault, StudentFault
from autograder.worker.guard import Guard
from autograder.worker.server import NewCheck, Setup
from autograder.worker.wire import MAX_REPLY_BYTES
from pacman._internal.files import KIT
from pacman.student_code.tracebacks import student_line

LAUNCH = (
    "import sys; sys.path[:] = sys.argv[1:]; from autograder.worker.server import Server; Server().serve()"
)
INHERITED = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "OPENBLAS_CORETYPE")
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


class ProcessWorker:
    """A fresh interpreter: one forked from the grader would hold the expected answers."""

    def __init__(self, setup: Setup) -> None:
        debug = setup.debug
        self._folder, self._debug = setup.folder, debug
        self._scratch = TemporaryDirectory(prefix="pacman-worker-", ignore_cleanup_errors=True)
        self._log = TemporaryFile()  # noqa: SIM115  # closed with the worker
        keyboard = [os.dup(0)] if debug and sys.platform != "win32" else []
        inherited = (
            dict(os.environ)
            if debug
            else {name: os.environ[name] for name in INHERITED if name in os.environ}
        )
        paths = [str(KIT), *(path for path in sys.path[1:] if os.path.isabs(path))]  # noqa: PTH117
        self._process = subprocess.Popen(
            [sys.executable, "-S", "-P", "-c", LAUNCH, *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if debug else self._log,
            cwd=self._scratch.name,
            env=inherited | ENVIRONMENT | {"TMPDIR": self._scratch.name},
            pass_fds=keyboard,
            start_new_session=not debug,
        )
        for descriptor in keyboard:
            os.close(descriptor)
        self._setup = setup._replace(terminal=keyboard[0] if keyboard else "CONIN$") if debug else setup
        self._guard = Guard(self._process.pid, self._scratch.name, self.kill)
        if setup.confine:
            self._guard.start()
        try:
            self.ask(self._setup)
        except StudentFault:  # no student code has run yet
            with closing(self):
                raise GraderFault(f"A worker process did not start. {self._logged()[-600:]}") from None

    def ask(self, message: object) -> dict[str, Any]:
        """Send a message and return the reply, which is not to be trusted."""
        assert self._process.stdin and self._process.stdout
        if isinstance(message, NewCheck) and self._setup.confine:
            self._guard.start_check(self._setup.limits.check_seconds * message.patience)
        self._guard.awaited = object()
        with suppress(OSError):  # a worker that has just ended may still have left a reply
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()
        line = self._process.stdout.readline(MAX_REPLY_BYTES + 1)
        self._guard.awaited = None
        if self._guard.breach:
            raise self._guard.breach
        if not line:
            raise self._cause_of_death()
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        raise garbled()

    def _cause_of_death(self) -> StudentFault:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=2)
        frames = re.findall(r'File "(.+)", line (\d+) in (\S+)', self._logged())
        own = {path.name: str(path) for path in self._folder.glob("*.py")}
        lines = [
            student_line(own[Path(path).name], int(number[:9]), function)
            for path, number, function in reversed(frames)
            if Path(path).name in own and "pacman" not in Path(path).parts[-3:-1]
        ]
        status = self._process.returncode
        if sys.platform != "win32" and status == -signal.SIGPROF:
            return StudentFault("hang", "This call never finished, and was stopped.", lines)
        if sys.platform != "win32" and status in (-signal.SIGKILL, -signal.SIGTERM):
            return StudentFault("killed", "The process that ran your code was killed.", lines)
        return StudentFault("died", f"Your code ended the Python process (status {status}).", lines)

    def _logged(self) -> str:
        self._log.seek(0)
        return self._log.read(20_000).decode(errors="replace")

    def kill(self) -> None:
        """End the process and any that it started. Any thread may call this."""
        with suppress(OSError):
            if sys.platform == "win32" or self._debug:
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._guard.dismissed.set()
        self.kill()
        with suppress(OSError), self._log, self._process:
            pass  # leaving the block closes the pipes and waits for the process
        with suppress(RecursionError):  # from folders nested a thousand deep
            self._scratch.cleanup()


def garbled() -> StudentFault:
    return StudentFault("died", "Your code interfered with the grader's messages.")
