"""The seccomp filters: a child may compute, start threads and use its channel, and no more."""

from __future__ import annotations

import errno
import os
import termios
from contextlib import suppress
from typing import Any

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

# Names that a processor does not have are left out of its filter.
HARMLESS = """
    read readv pread64 write writev lseek _llseek close dup dup2 dup3 pipe pipe2
    fstat fstat64 stat stat64 lstat lstat64 newfstatat fstatat64 statx access faccessat faccessat2
    readlink readlinkat getcwd chdir getdents getdents64
    brk mmap mmap2 munmap mremap mprotect madvise
    futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall
    setitimer getitimer alarm pause nanosleep clock_nanosleep clock_nanosleep_time64
    clock_gettime clock_gettime64 clock_getres gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo getrandom
    getrlimit ugetrlimit setrlimit exit exit_group getsockname recvfrom sendto
    landlock_create_ruleset landlock_add_rule landlock_restrict_self
"""
OPENS = {"open": 1, "openat": 2}
"""With the place of the flags among the arguments."""
CLONE_THREAD = 0x10000
PR_SET_SECCOMP = 22
AF_UNIX = SOCK_STREAM = 1
# Duplicating and flags. F_SETOWN, for one, would send signals to other processes.
FCNTL_COMMANDS = (0, 1, 2, 3, 4, 1030)


def allowlist(has_landlock: bool) -> bytes:
    """Without Landlock to say which files, none can be opened for writing."""
    rules = seccomp.SyscallFilter(ERRNO(errno.EPERM))
    with suppress(OSError):  # The kernel takes in a tree of rules twice as fast as a list.
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)
    for name in HARMLESS.split():
        _add(rules, ALLOW, name)
    for name, flags in OPENS.items():
        changing = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC
        _add(rules, ALLOW, name, Arg(flags, MASKED_EQ, changing, os.O_RDONLY))
        if has_landlock:
            _add(rules, ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
    for command in FCNTL_COMMANDS:
        _add(rules, ALLOW, "fcntl", Arg(1, EQ, command))
        _add(rules, ALLOW, "fcntl64", Arg(1, EQ, command))
    for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        _add(rules, ALLOW, "ioctl", Arg(1, EQ, request))
    _add(rules, ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    _add(rules, ALLOW, "prlimit64", Arg(0, EQ, 0))
    _add(rules, ALLOW, "prctl", Arg(0, EQ, PR_SET_SECCOMP))
    # asyncio needs a pair, which is connected to itself for good.
    _add(rules, ALLOW, "socketpair", Arg(0, EQ, AF_UNIX), Arg(1, MASKED_EQ, 0xF, SOCK_STREAM))
    # Its flags cannot be checked; this answer makes the C library fall back on clone.
    _add(rules, ERRNO(errno.ENOSYS), "clone3")
    return _program(rules)


def seal() -> bytes:
    """A second filter, after which no file can be opened at all."""
    rules = seccomp.SyscallFilter(ALLOW)
    for name in OPENS:
        _add(rules, ERRNO(errno.EACCES), name)
    return _program(rules)


def _add(rules: Any, action: int, name: str, *conditions: Any) -> None:
    if (number := seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)) >= 0:
        rules.add_rule(action, number, *conditions)


def _program(rules: Any) -> bytes:
    reading, writing = os.pipe()
    with open(reading, "rb") as source:
        with open(writing, "wb") as sink:
            rules.export_bpf(sink)
        return source.read()
