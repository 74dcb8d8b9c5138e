"""The system calls that confined code may make. libseccomp knows their numbers on every kind of processor.

What is not listed fails. So there are no sockets, no new processes, no signals to others and no raised limits.
"""

import ctypes
import errno
import os
import signal
import struct
from collections.abc import Iterator

HARMLESS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir umask
    brk munmap mremap mprotect madvise futex set_robust_list rseq sched_yield sched_getaffinity exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall setitimer alarm pause
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getpid getppid gettid getuid geteuid getgid getegid getrlimit getrandom getcpu uname sysinfo
"""
WRITING = "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2"  # Landlock says where
# These fail as "not permitted", which a student can understand. The rest fail as "not implemented",
# which makes the C library fall back on an older call.
FORBIDDEN = (
    "socket socketpair fork vfork execve setsid setrlimit chmod fchmod fchmodat link linkat symlink symlinkat"
)

ALLOW, FAIL_WITH = 0x7FFF_0000, 0x0005_0000
MASKED_EQUAL, EVERY_BIT = 7, 2**64 - 1
CLONE_THREAD, MAP_SHARED, MAP_GROWSDOWN = 0x1_0000, 0x1, 0x100
PLAIN_FCNTL = (0, 1, 2, 3, 4, 1030)  # copy a descriptor, or get or set its flags. Others can send signals.
# Those that it may send to itself. With SIGSTOP it could pass for paused, and be waited for without end.
OWN_SIGNALS = [signal.Signals[f"SIG{name}"] for name in ("INT", "ABRT", "BUS", "FPE", "ILL", "SEGV", "PROF")]

Condition = tuple[int, int, int]  # (n, mask, value) holds if argument n & mask == value
Rule = tuple[int, str, *tuple[Condition, ...]]


def restrict(*, may_write: bool) -> None:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(FAIL_WITH | errno.ENOSYS))
    for action, name, *conditions in _rules(may_write):
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # no processor has them all
            tests = b"".join(struct.pack("=IIQQ", n, MASKED_EQUAL, *rest) for n, *rest in conditions)
            _require(library.seccomp_rule_add_array(context, action, number, len(conditions), tests))
    _require(library.seccomp_load(context))


def _rules(may_write: bool) -> Iterator[Rule]:
    refuse = FAIL_WITH | errno.EPERM
    yield from ((ALLOW, name) for name in HARMLESS.split())
    yield from ((refuse, name) for name in FORBIDDEN.split())
    yield from ((ALLOW if may_write else refuse, name) for name in WRITING.split())
    yield FAIL_WITH | errno.ENOTTY, "ioctl"
    yield ALLOW, "clone", (0, CLONE_THREAD, CLONE_THREAD)
    yield refuse, "clone", (0, CLONE_THREAD, 0)
    yield ALLOW, "prlimit64", (2, EVERY_BIT, 0)  # with no new limit
    yield ALLOW, "mmap", (3, MAP_SHARED | MAP_GROWSDOWN, 0)  # the limit on memory does not count those kinds
    yield from ((ALLOW, "fcntl", (1, EVERY_BIT, command)) for command in PLAIN_FCNTL)
    for name, place in (("kill", 1), ("tgkill", 2)):
        yield from (
            (ALLOW, name, (0, EVERY_BIT, os.getpid()), (place, EVERY_BIT, each)) for each in OWN_SIGNALS
        )
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock would let a file that is opened for reading be emptied.
        yield ALLOW, name, (flags, os.O_ACCMODE | os.O_CREAT | os.O_TRUNC, os.O_RDONLY)
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield ALLOW if may_write else refuse, name, (flags, os.O_ACCMODE, mode)


def _require(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"seccomp: {os.strerror(-result)}")
