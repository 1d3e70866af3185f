"""Text for the docstring of a stub."""

WIDTH = 84


def filled(text: str, lead: str = "") -> str:
    from wcwidth import wrap

    return "\n".join(wrap(text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead)))


def escaped(text: str) -> str:
    """Keeps an instructor's words from ending the docstring."""
    return text.replace("\\", "\\\\").replace('"""', "'''")
