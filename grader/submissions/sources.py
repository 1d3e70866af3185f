"""What a source defines and imports. Untrusted code is searched here, never parsed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from grader.submissions.exports import code_of

STRINGS_AND_COMMENTS = re.compile(rb'(?s)""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*')
PLACEHOLDER = re.compile(
    rb'raise NotImplementedError.*|(util\.)?raiseNotDefined\(\)|pass|\.{3}|".*"'
    rb"|def \w+\(self\b[^()]*\):|self\.start = \.{3}"
)
GAP = re.compile(rb"raise NotImplementedError|\.raiseNotDefined\(\)")
COMPUTED_IMPORTS = frozenset([b"import_module", b"__import__"])


@lru_cache(maxsize=256)
def definition(source: bytes, function: str) -> bytes | None:
    """The body of the last top-level `def` or class so named, without comments and docstrings."""
    name = re.escape(function.encode())
    if function.encode() not in source:
        return None
    code = STRINGS_AND_COMMENTS.sub(b"", b"\n".join(code_of(source).splitlines()))
    head = rb"(?:def[ \t]+%b\s*\((?s:.{0,2000}?)\)|class[ \t]+%b\b)" % (name, name)
    found = re.findall(rb"(?m)^%b[^:\n]*:(.*(?:\n(?:[ \t].*)?$)*)" % head, code)
    return b"\n".join(filter(None, map(bytes.rstrip, found[-1].split(b"\n")))) if found else None


def written(source: bytes, function: str) -> bytes | None:
    """The function's body, unless there is none or it is still the stub's."""
    body = definition(source, function)
    lines = (body or b"").splitlines()
    return None if all(PLACEHOLDER.fullmatch(line.strip()) for line in lines) else body


def binds(source: bytes, function: str) -> bool:
    """Whether the name may get its value in another way than by `def`."""
    name = re.escape(function.encode())
    pattern = rb"(?m)^(?:%b[ \t]*=|from .* import .*(?:\b%b\b|\*)|[ \t]+def[ \t]+%b\b)"
    return bool(re.search(pattern % (name, name, name), source))


def is_only_a_method(source: bytes, function: str) -> bool:
    method = rb"(?m)^[ \t]+def[ \t]+%b\(self\b" % re.escape(function.encode())
    return definition(source, function) is None and bool(re.search(method, source))


def gaps(source: bytes) -> int:
    """How many placeholders it has."""
    return len(GAP.findall(STRINGS_AND_COMMENTS.sub(b"", source))) if GAP.search(source) else 0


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
