"""Landlock, with which a Linux process gives up all files but some: https://docs.kernel.org/userspace-api/landlock.html"""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the numbers of the system calls
ASK_VERSION = RULE_PATH_BENEATH = 1

WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(1, 6))
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
OF_A_FILE = READ_FILE | WRITE_FILE | TRUNCATE  # the other rights can be given only to folders
RIGHTS_KNOWN = {1: 13, 2: 14}  # by version of Landlock. Later ones know at least 15.

_libc = ctypes.CDLL(None, use_errno=True)


def version() -> int:
    """0 if this kernel has no Landlock, or has it switched off."""
    try:
        return _call("syscall", CREATE_RULESET, 0, 0, ASK_VERSION)
    except OSError:
        return 0


def restrict(readable: Iterable[str], listable: Iterable[str], writable: Iterable[str]) -> None:
    """Give up every other file. A path that is not there is passed over."""
    known = (1 << RIGHTS_KNOWN.get(version(), 15)) - 1
    ruleset = _call("syscall", CREATE_RULESET, struct.pack("=Q", known), 8, 0)
    for paths, rights in ((readable, READ), (listable, READ_DIR), (writable, WRITE)):
        for path in paths:
            _allow(ruleset, path, rights & known)
    _call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def prctl(option: int, value: int) -> None:
    _call("prctl", option, value, 0, 0, 0)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= OF_A_FILE
    _call("syscall", ADD_RULE, ruleset, RULE_PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)


def _call(function: str, *arguments: int | bytes) -> int:
    words = [each if isinstance(each, bytes) else ctypes.c_long(each) for each in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}({arguments[0]!r}): {os.strerror(ctypes.get_errno())}")
    return result
