"""Landlock's three system calls. See the kernel's userspace-api/landlock for the numbers."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable
from contextlib import suppress

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = 1
PATH_BENEATH = 1
WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3

# What each version of the ABI can newly deny: rights to files, to the network, and scopes.
# A kernel refuses a ruleset that names a right which it does not know.
RIGHTS = {
    1: ((1 << 13) - 1, 0, 0),  # run, write, read, list, remove and make files
    2: (1 << 13, 0, 0),  # link or move to another folder
    3: (1 << 14, 0, 0),  # truncate
    4: (0, 0b11, 0),  # TCP
    5: (1 << 15, 0, 0),  # ioctl on devices
    6: (0, 0, 0b11),  # abstract sockets and signals
    9: (1 << 16, 0, 0),  # named sockets
    10: (0, 0b1100, 0),  # UDP
}

_libc = ctypes.CDLL(None, use_errno=True)
_libc.syscall.argtypes = [ctypes.c_long] * 5
_libc.syscall.restype = ctypes.c_long


class _PathBeneath(ctypes.Structure):
    """The kernel's is packed, which only leaves off the padding at the end."""

    _fields_ = (("access", ctypes.c_uint64), ("descriptor", ctypes.c_int32))


def abi() -> int:
    """The version that this kernel offers, or 0 where Landlock is missing or switched off."""
    return max(0, int(_libc.syscall(CREATE_RULESET, 0, 0, ASK_VERSION, 0)))


class Ruleset:
    """Denies all that a version of the ABI can deny, except what is then allowed."""

    def __init__(self, version: int) -> None:
        known = [rights for since, rights in RIGHTS.items() if since <= version]
        # An older kernel takes the longer structure, as long as what it does not know is zero.
        denied = (ctypes.c_uint64 * 3)(*map(sum, zip(*known, strict=True)))
        self._descriptor = _call(CREATE_RULESET, ctypes.addressof(denied), ctypes.sizeof(denied))

    def allow(self, paths: Iterable[str], access: int) -> None:
        for path in paths:
            with suppress(OSError):  # not there, so nothing to grant
                rule = _PathBeneath(access, os.open(path, os.O_PATH))
                try:
                    _call(ADD_RULE, self._descriptor, PATH_BENEATH, ctypes.addressof(rule))
                finally:
                    os.close(rule.descriptor)

    def enforce(self) -> None:
        """Binds this thread and those that it starts. It needs no_new_privs to be set."""
        _call(RESTRICT_SELF, self._descriptor)

    def close(self) -> None:
        os.close(self._descriptor)


def _call(number: int, first: int, second: int = 0, third: int = 0) -> int:
    result: int = _libc.syscall(number, first, second, third, 0)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
