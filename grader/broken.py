"""The error for a grader that cannot run code. It imports nothing, so a worker can start first."""


class RunnerBroken(Exception):
    """The grader could not run the code. This is never the student's fault."""

    def __init__(self, code: str, /, **arguments: object) -> None:
        super().__init__(code)
        self.code, self.arguments = code, arguments

    def __str__(self) -> str:
        from grader.messages import say

        return say(self.code, **self.arguments)
