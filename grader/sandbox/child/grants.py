"""The files that a child may read: Python's own, the kit, and the allowed packages."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder

import exercises

THIRD_PARTY = ("site-packages", "dist-packages")
SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom")


def standard_paths(standard: Sequence[str]) -> Iterator[str]:
    """A grant covers all below it, and site-packages, with the answers, may be in these folders."""
    for folder in standard:
        if os.path.dirname(folder) not in standard:
            yield from (path for path in _entries(folder) if not path.endswith(THIRD_PARTY))
    yield from exercises.__path__
    yield from SYSTEM_FILES


def library_paths(prefix: str, sites: Sequence[str]) -> Iterator[str]:
    """The shared libraries that extension modules load, such as zlib."""
    folders = {os.path.realpath(os.path.join(prefix, "lib"))}
    with suppress(OSError), open("/proc/self/maps") as maps:
        mapped = {line.split(maxsplit=5)[-1] for line in maps}
        folders |= {os.path.dirname(p) for p in mapped if "/libc.so" in p or "/ld-" in p}
    private = [f"{os.path.realpath(site)}/" for site in sites]
    for folder in folders:
        entries = _entries(folder)
        if any(path.startswith(f"{folder}/python") for path in entries) or any(
            site.startswith(f"{folder}/") for site in private
        ):
            yield from (path for path in entries if ".so" in os.path.basename(path))
        else:
            yield folder


def package_paths(packages: Sequence[str], sites: Sequence[str]) -> Iterator[str]:
    for package in packages:
        if spec := PathFinder.find_spec(package, sites):
            for path in spec.submodule_search_locations or [str(spec.origin)]:
                yield path
                yield f"{path}.libs"  # where wheels keep their shared libraries


def _entries(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in os.listdir(folder)]
    except OSError:
        return []
