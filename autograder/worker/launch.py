"""Starting a worker's process. It is never forked from the grader, whose memory holds the expected answers."""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

from autograder.worker.faults import GraderFault
from pacman._internal.files import KIT

INHERITED = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "OPENBLAS_CORETYPE")
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
WORTH_SHARING = ("autograder.worker.", "pacman.game.", "pacman.worlds.")
NEED_NUMPY = {"autograder.worker.probes.array_probes", "autograder.worker.probes.batch_probes"}
BUILT_ON_NUMPY = ("numpy.random", "pacman.sparse", "pacman.batch", "pacman.network")
KILLED = -9  # the exit status after SIGKILL


class Process(NamedTuple):
    pid: int
    wait: Callable[[], int]  # for its exit status. Call it once, after `kill`.

    def kill(self) -> None:
        with suppress(OSError):  # it has ended
            if sys.platform == "win32":
                os.kill(self.pid, signal.SIGTERM)
            else:
                os.killpg(self.pid, signal.SIGKILL)


def launch(scratch: str, streams: Sequence[int]) -> Process:
    """A process that runs `Child` in this folder, with these three as its standard streams."""
    if sys.platform == "linux":  # Windows cannot fork, and the libraries of macOS may crash after a fork
        return _ForkServer.shared().fork(scratch, streams)
    stdin, stdout, stderr = streams
    code = "from autograder.worker.child import Child; Child().serve()"
    process = _python(code, scratch, stdin=stdin, stdout=stdout, stderr=stderr)
    return Process(process.pid, process.wait)


def warm_up() -> None:
    """Let the fork server start while the grader loads its checks. An editor's debugger would attach to it."""
    if sys.platform == "linux" and "pydevd" not in sys.modules:
        _ForkServer.shared()


def _worth_sharing() -> list[str]:
    """What the checks have imported, their workers will need too."""
    modules = [name for name in list(sys.modules) if name.startswith(WORTH_SHARING)]
    return [*modules, *BUILT_ON_NUMPY] if NEED_NUMPY.intersection(modules) else modules


def _python(code: str, folder: str, **streams: Any) -> "subprocess.Popen[bytes]":
    # On Windows, a virtual environment's python.exe only starts the real one, as another process.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    paths = [str(KIT), *(path for path in sys.path[1:] if os.path.isabs(path))]  # noqa: PTH117
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return subprocess.Popen(
        [python, "-S", "-P", "-c", f"import sys; sys.path[:] = sys.argv[1:]; {code}", *paths],
        cwd=folder,
        # Libraries ask for a home folder, and on Windows only USERPROFILE can name one.
        env=inherited | ENVIRONMENT | {"TMPDIR": folder, "USERPROFILE": folder},
        start_new_session=True,
        **streams,
    )


if sys.platform == "linux":

    class _ForkServer:
        """The grader's end of `fork_server.py`."""

        _lock = Lock()
        _current: "_ForkServer | None" = None

        @classmethod
        def shared(cls) -> "_ForkServer":
            with cls._lock:
                # In a forked grader, `poll` also says that the server has ended: it is not that one's child.
                if not cls._current or cls._current._process.poll() is not None:
                    cls._current = cls()
                return cls._current

        def __init__(self) -> None:
            self._socket, other_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with other_end:
                code = "import gc; gc.disable(); from autograder.worker.fork_server import serve; serve()"
                self._process = _python(code, "/", stdin=other_end, stdout=subprocess.DEVNULL)
            atexit.register(self._close)
            self._modules: list[str] = []

        def fork(self, scratch: str, streams: Sequence[int]) -> Process:
            if (modules := _worth_sharing()) != self._modules:
                self._ask("import", modules)
                self._modules = modules
            if not (pid := self._ask("fork", scratch, streams)):
                raise GraderFault("The process that starts the workers has ended.")
            return Process(int(pid), lambda: int(self._ask("wait", int(pid)) or KILLED))

        def _ask(self, word: str, argument: object, streams: Sequence[int] = ()) -> bytes:
            """The reply is empty if the server has ended."""
            with self._lock:
                try:
                    socket.send_fds(self._socket, [json.dumps([word, argument]).encode()], streams)
                    return self._socket.recv(32)
                except OSError:
                    return b""
                except BaseException:  # Ctrl-C. The reply on its way must not be taken for the next one.
                    self._close()
                    raise

        def _close(self) -> None:
            self._socket.close()
            with suppress(subprocess.TimeoutExpired):  # a fork of the grader may still hold the socket
                self._process.wait(timeout=1)
