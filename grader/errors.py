"""The one error that users are meant to see."""


class Refusal(Exception):
    """The input cannot be used. The message names the place and the cause; commands exit 2."""
