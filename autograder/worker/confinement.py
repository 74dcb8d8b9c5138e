"""How a worker on Linux shuts itself in, for good, before it loads a student's code.

Landlock decides which files it may open. A seccomp filter decides which system calls it may make.
"""

import os
import signal
import sys
from collections.abc import Iterable

ADDRESS_SPACE_TO_SPARE = 1_500_000_000  # libraries and threads reserve far more than they use
PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS = 1, 38


def confine(
    readable: Iterable[str], listable: Iterable[str], *, with_landlock: bool = True, user: int | None = None
) -> None:
    """Keep the right to read these files and folders, to list those, and to write in the current folder.

    Root can also become another `user`. Without Landlock, that user's permissions are all that limits
    what is read, and nothing can be written.
    """
    if sys.platform != "linux":
        raise OSError("Only Linux can confine a process.")
    import resource

    from autograder.worker import landlock, system_calls

    # The limit on data misses memory that has been filled and then made read-only.
    data, _ = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_AS, (data + ADDRESS_SPACE_TO_SPARE,) * 2)
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"  # or scikit-learn warns that it cannot start processes
    sys.dont_write_bytecode = True

    landlock.prctl(PR_SET_NO_NEW_PRIVS, 1)
    if with_landlock:
        landlock.restrict(readable, listable, writable=[".", os.devnull])
    if user is not None:
        os.chown(".", user, user)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    landlock.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # a change of user would have cleared this
    system_calls.restrict(may_write=with_landlock)
