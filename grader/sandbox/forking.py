"""Children forked by a warm worker: the grader's side of it."""

from __future__ import annotations

# `socket` and `signal` would take milliseconds to import before the worker could start.
import _socket
import os
import select

from grader.sandbox.launch import RunnerBroken, command, environment

FORK, REAP, REPORT = b"f", b"r", b"s"
"""Requests to the worker. The last two end the child whose pid follows; REPORT is answered."""
SIGKILL = 9
PATIENCE_SECONDS = 120


class Forker:
    """Keeps one child forked ahead of need."""

    def __init__(self) -> None:
        self._spare: ForkedChild | None = None
        self._has_answered = False
        try:
            self._control, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
            arguments = command("serve")
            self._worker = os.posix_spawn(
                arguments[0],
                arguments,
                environment(),
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
                    (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                ],
                setpgroup=0,  # Ctrl-C is for the grader alone
                setsigmask=(),
            )
        except OSError as error:
            raise RunnerBroken("doctor:python-not-started", cause=str(error)) from error
        theirs.close()
        self._control.settimeout(PATIENCE_SECONDS)
        self._ask(FORK)

    def take(self) -> ForkedChild:
        child, self._spare = self._spare or self._next_child(), None
        self._ask(FORK)
        return child

    def reap(self, pid: int) -> None:
        self._ask(REAP + b"%d" % pid)

    def report(self, pid: int) -> int:
        self._spare = self._spare or self._next_child()  # its answer comes first
        self._ask(REPORT + b"%d" % pid)
        return int(self._answer()[0])

    def close(self) -> None:
        if self._control.fileno() < 0:
            return
        if self._spare:
            self._spare.channel.close()
        # The worker then ends its children and itself, even if a fork of ours shares the socket.
        self._control.shutdown(_socket.SHUT_RDWR)
        self._control.close()
        if not self._has_answered:  # it may still be warming up
            os.kill(self._worker, SIGKILL)
        os.waitpid(self._worker, 0)

    def _next_child(self) -> ForkedChild:
        message, attached = self._answer()
        if not attached:
            raise RunnerBroken("doctor:no-fork", cause=message.decode())
        descriptor = memoryview(attached[0][2]).cast("i")[0]
        return ForkedChild(self, int(message), _socket.socket(fileno=descriptor))

    def _ask(self, request: bytes) -> None:
        try:
            self._control.send(request, _socket.MSG_NOSIGNAL)
        except OSError as error:
            raise RunnerBroken("doctor:worker-unreachable", cause=str(error)) from error

    def _answer(self) -> tuple[bytes, list[tuple[int, int, bytes]]]:
        try:
            message, attached, _, _ = self._control.recvmsg(
                1024, _socket.CMSG_SPACE(4), _socket.MSG_CMSG_CLOEXEC
            )
        except OSError as error:
            raise RunnerBroken("doctor:worker-unreachable", cause=str(error)) from error
        if not message:
            raise RunnerBroken("doctor:worker-stopped")
        self._has_answered = True
        return message, attached


class ForkedChild:
    def __init__(self, forker: Forker, pid: int, channel: _socket.socket) -> None:
        self.pid = pid
        self.channel = channel
        self._forker = forker
        self._poll = select.poll()
        self._poll.register(channel, select.POLLIN)

    def send(self, order: bytes) -> None:
        self.channel.sendall(order, _socket.MSG_NOSIGNAL)

    def receive(self, seconds: float) -> bytes | None:
        if not self._poll.poll(seconds * 1000):
            return None
        try:
            return self.channel.recv(1 << 16)
        except ConnectionError:
            return b""

    def discard(self) -> None:
        if self.channel.fileno() >= 0:
            self.channel.close()
            self._forker.reap(self.pid)

    def exit_code(self) -> int:
        self.channel.close()
        return self._forker.report(self.pid)
