"""`grade doctor`"""

import sys

ON_LINUX = """\
For full protection, install libseccomp (the package libseccomp2 on Debian and
Ubuntu, libseccomp elsewhere). If it is there, this kernel or container has no
seccomp filters: grade in a Linux virtual machine."""
ELSEWHERE = """\
Student code can be confined only on Linux. Grade a class there: WSL 2, Docker
or a virtual machine will do."""
UNCONFINED = """\
`grade run` on your own code is fine here. `grade batch` goes on only with
--unconfined, which trusts every submission with your account."""


def doctor() -> None:
    """Show what student code is stopped from doing on this machine."""
    from grader.sandbox.protection import ESCAPES
    from grader.sandbox.runner import Runner

    with Runner() as runner:
        protection = runner.protection
    print("A test submission tried to:\n")
    for name, action in ESCAPES.items():
        print(f"  {action:<30}{'NOT BLOCKED' if name in protection.escapes else 'blocked'}")
    print(f"\n{protection.summary}")
    if protection.escapes:
        print(f"\n{ON_LINUX if sys.platform == 'linux' else ELSEWHERE}")
    if not protection.confined:
        print(UNCONFINED)
