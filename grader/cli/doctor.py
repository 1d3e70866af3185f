"""`grade doctor`"""

import sys

from wcwidth import ljust

from grader.messages import say, worded


def doctor() -> None:
    from grader.sandbox.protection import ESCAPES
    from grader.sandbox.runner import Runner

    with Runner() as runner:
        protection = runner.protection
    print(say("doctor:heading"), end="\n\n")
    for name, action in ESCAPES.items():
        verdict = "doctor:not-blocked" if name in protection.escapes else "doctor:blocked"
        print(f"  {ljust(worded(action), 30)}{say(verdict)}")
    print(f"\n{worded(protection.summary)}")
    if protection.escapes:
        print()
        print(say("doctor:install-libseccomp" if sys.platform == "linux" else "doctor:use-linux"))
    if not protection.confined:
        print(say("doctor:only-own-code"))
