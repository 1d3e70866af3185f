"""Confines a child on Linux. What can be is built once, in the worker, and only applied here."""

from __future__ import annotations

import ctypes
import errno
import os
import resource
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType

from grader.harness.request import Request
from grader.sandbox.child import grants, landlock

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION = 0x20080522
FILE_CAPABILITIES = 0b110
"""Root keeps these two, so that it can read a Python that lies in another user's home."""
SPARE_CPU_SECONDS = 30
"""Also covers the later orders that a child may take."""

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Confinement:
    def __init__(self, standard: Sequence[str], sites: Sequence[str]) -> None:
        self._standard = standard
        self._sites = sites
        self._allowlist: _Program | None = None
        self._seal: _Program | None = None
        without = os.environ.pop("STEPGRADE_WITHOUT", "").split(",")
        self._abi = min(landlock.abi(), _highest_abi(without))
        self._ruleset = self._rules(packages=()) if self._abi else None
        if "seccomp" not in without:
            with _libseccomp_by_name():
                self._prepare_seccomp()
        _drop_capabilities()
        _prctl(PR_SET_NO_NEW_PRIVS, 1)
        _cap(resource.RLIMIT_CORE, 0)
        _cap(resource.RLIMIT_NOFILE, 256)

    def begin(self) -> None:
        """The part that needs no request, done while the child waits for one."""
        _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        _cap(resource.RLIMIT_FSIZE, 0)
        if self._allowlist:
            _load(self._allowlist)

    def restrict(self, request: Request) -> None:
        seconds = request.import_seconds + sum(task.seconds for task in request.tasks)
        _cap(resource.RLIMIT_CPU, int(2 * seconds) + SPARE_CPU_SECONDS)
        if self._ruleset:
            ruleset = self._ruleset
            if request.preloaded:
                ruleset.close()
                ruleset = self._rules(request.packages)
            ruleset.enforce()
            # Never left open: a rule added to the shared ruleset would reach later students.
            ruleset.close()

    def finish(self, request: Request) -> None:
        """The last step before student code, once the allowed packages are loaded."""
        if self._seal:
            self._preload(request)
            _load(self._seal)
        _cap(resource.RLIMIT_AS, request.memory_mb << 20)

    def _prepare_seccomp(self) -> None:
        try:
            from grader.sandbox.child import syscalls
        except (ImportError, OSError):
            return
        # A kernel that has filters gets as far as complaining about the missing program.
        _libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0, 0, 0)
        if ctypes.get_errno() != errno.EFAULT:
            return
        self._allowlist = _program(syscalls.allowlist(has_landlock=self._ruleset is not None))
        if not self._ruleset:
            from grader.sandbox.child.preloading import preload

            self._preload = preload
            self._seal = _program(syscalls.seal())

    def _rules(self, packages: Sequence[str]) -> landlock.Ruleset:
        allowed = list(grants.package_paths(packages, self._sites))
        libraries = grants.library_paths(sys.base_prefix, self._sites)
        readable = [*grants.standard_paths(self._standard), *libraries, *allowed]
        ruleset = landlock.Ruleset(self._abi)
        ruleset.allow(readable, landlock.READ_FILE)
        # The import system lists a folder before it opens a file there.
        ruleset.allow([*self._standard, *map(os.path.dirname, allowed)], landlock.READ_DIR)
        ruleset.allow([os.devnull], landlock.READ_FILE | landlock.WRITE_FILE)
        return ruleset


def _highest_abi(without: Sequence[str]) -> int:
    """`landlock` does without it all, and `landlock3` without what came in ABI 3 or later."""
    for layer in without:
        if layer.startswith("landlock"):
            return int(layer.removeprefix("landlock") or 1) - 1
    return sys.maxsize


@contextmanager
def _libseccomp_by_name() -> Iterator[None]:
    """The binding calls find_library, which runs ldconfig: a third of the worker's start."""
    finder = ModuleType("ctypes.util")
    vars(finder)["find_library"] = {"seccomp": "libseccomp.so.2"}.get
    sys.modules[finder.__name__] = vars(ctypes)["util"] = finder
    try:
        yield
    finally:
        del sys.modules[finder.__name__], vars(ctypes)["util"]


def _drop_capabilities() -> None:
    """With them, root could raise its limits again."""
    header, sets = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _check(_libc.capget(header, sets))
    kept = (ctypes.c_uint32 * 6)(sets[0] & FILE_CAPABILITIES, sets[1] & FILE_CAPABILITIES)
    _check(_libc.capset(header, kept))


def _cap(kind: int, most: int) -> None:
    hard = resource.getrlimit(kind)[1]
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (most, most))


def _program(instructions: bytes) -> _Program:
    return _Program(len(instructions) // 8, instructions)


def _load(program: _Program) -> None:
    _prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))


def _prctl(option: int, first: int, second: int = 0) -> None:
    _check(_libc.prctl(option, first, second, 0, 0))


def _check(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
