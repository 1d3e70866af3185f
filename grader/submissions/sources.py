"""What a source defines and imports. Untrusted code is searched here, never parsed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from importlib.util import decode_source

from grader.errors import Refusal
from grader.submissions.exports import code_of, text_of

STRINGS_AND_COMMENTS = re.compile(rb'(?s)""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*')
PLACEHOLDER = re.compile(
    rb'raise NotImplementedError.*|(util\.)?raiseNotDefined\(\)|pass|\.{3}|".*"'
    rb"|def \w+\(self\b[^()]*\):|self\.start = \.{3}"
)
GAP = re.compile(rb"raise NotImplementedError|\.raiseNotDefined\(\)")
AFTER_RETURN = re.compile(rb"(?m)^([ \t]+)return\b.*\n(?:[ \t\r]*\n)*\1\S.*")
COMPUTED_IMPORTS = frozenset([b"import_module", b"__import__"])


@lru_cache(maxsize=256)
def definition(source: bytes, function: str) -> bytes | None:
    """The body of a top-level `def` or class, without comments and docstrings.

    Of several so named the last counts, unless it is a stub and an earlier one is not.
    """
    name = re.escape(function.encode())
    if function.encode() not in source:
        return None
    code = STRINGS_AND_COMMENTS.sub(b"", b"\n".join(code_of(source).splitlines()))
    head = rb"(?:def[ \t]+%b\s*\((?s:.{0,2000}?)\)|class[ \t]+%b\b)" % (name, name)
    found = re.findall(rb"(?m)^%b[^:\n]*:(.*(?:\n(?:[ \t].*)?$)*)" % head, code)
    bodies = [b"\n".join(filter(None, map(bytes.rstrip, each.split(b"\n")))) for each in found]
    return max(reversed(bodies), key=_has_code, default=None)


def _has_code(body: bytes) -> bool:
    return not all(PLACEHOLDER.fullmatch(line.strip()) for line in body.splitlines())


def written(source: bytes, function: str) -> bytes | None:
    """The function's body, unless there is none or it is still the stub's."""
    body = definition(source, function)
    return body if body and _has_code(body) else None


def binds(source: bytes, function: str) -> bool:
    """Whether the name may get its value in another way than by `def`."""
    name = re.escape(function.encode())
    pattern = rb"(?m)^(?:%b[ \t]*=|from .* import .*(?:\b%b\b|\*)|[ \t]+def[ \t]+%b\b)"
    return bool(re.search(pattern % (name, name, name), source))


def is_only_a_method(source: bytes, function: str) -> bool:
    method = rb"(?m)^[ \t]+def[ \t]+%b\(self\b" % re.escape(function.encode())
    return definition(source, function) is None and bool(re.search(method, source))


def with_gaps(source: bytes) -> set[bytes]:
    """The names of the functions and methods of which every version has a placeholder."""
    if not GAP.search(source):
        return set()
    bodies = _bodies(source)
    return {name for name in bodies if all(map(GAP.search, bodies[name]))}


def finished(source: bytes) -> set[bytes]:
    """The names of the functions and methods that have no placeholder."""
    return _bodies(source).keys() - with_gaps(source)


def _bodies(source: bytes) -> dict[bytes, list[bytes]]:
    """A line that follows a `return` is left out, since a placeholder there is never reached."""
    code = AFTER_RETURN.sub(b"", STRINGS_AND_COMMENTS.sub(b"", source))
    _, *parts = re.split(rb"\bdef[ \t]+(\w+)", code)
    bodies: dict[bytes, list[bytes]] = {}
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        bodies.setdefault(name, []).append(body)
    return bodies


def code_lines(source: bytes) -> set[bytes]:
    """Without their indents, and without comments, docstrings and placeholders."""
    lines = map(bytes.strip, STRINGS_AND_COMMENTS.sub(b"", source).splitlines())
    return {line for line in lines if line and not GAP.search(line)}


def line_of(source: bytes, function: str) -> int | None:
    """Where the function is last defined."""
    start = re.compile(rb"(?:def|class)\s+%b\b" % re.escape(function.encode()))
    lines = enumerate(source.splitlines(), 1)
    return max((number for number, line in lines if start.match(line)), default=None)


def may_import(source: bytes, path: str) -> bool:
    module = path.removesuffix(".py").split("/")[0].encode(errors="replace")
    words = _imported(source)
    if b"\0" in source or not COMPUTED_IMPORTS.isdisjoint(words):  # UTF-16 shows no words here.
        return True
    # The source's encoding is not known here, so any word that is not ASCII may be this name.
    return module in words if module.isascii() else not all(map(bytes.isascii, words))


@lru_cache(maxsize=512)
def _imported(source: bytes) -> frozenset[bytes]:
    """Every word on a line that imports."""
    lines = re.sub(rb"\\\r?\n", b" ", code_of(source)).splitlines()
    return frozenset(
        word for line in lines if b"import" in line for word in re.findall(rb"[\w\x80-\xff]+", line)
    )


def reachable(files: Mapping[str, bytes], entries: Iterable[str]) -> list[str]:
    """These files, and those that they may import."""
    found = [path for path in dict.fromkeys(entries) if path in files]
    found += [cell for path in found for cell in files if cell.startswith(f"{path}, ")]
    for path in found:
        found += [
            other
            for other in files
            if other.endswith(".py") and other not in found and may_import(files[path], other)
        ]
    return found


def readable(source: bytes) -> bytes | str:
    """The source as Python reads it or, where Python cannot, as the editor meant it."""
    if source.isascii():
        return source
    with suppress(SyntaxError, ValueError, LookupError):
        return decode_source(source)
    from grader.files.text import decode

    with suppress(Refusal):
        return decode(source)
    return source


def lines_of(source: bytes) -> list[str]:
    """Python ends a line at these marks alone, and `str.splitlines` at more."""
    text = text_of(readable(source)).replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\n").split("\n") if text else []
