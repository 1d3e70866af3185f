"""The files that a child may read: Python's own, the kit, and the allowed packages."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder

import exercises

THIRD_PARTY = ("site-packages", "dist-packages")
MAPS, LOADER_CACHE = "/proc/self/maps", "/etc/ld.so.cache"
SYSTEM_FILES = (LOADER_CACHE, "/etc/localtime", "/dev/urandom")


def standard_paths(standard: Sequence[str]) -> Iterator[str]:
    """A grant covers all below it, and site-packages, with the answers, may be in these folders."""
    for folder in standard:
        if os.path.dirname(folder) not in standard:
            yield from (path for path in _entries(folder) if not path.endswith(THIRD_PARTY))
    yield from exercises.__path__
    yield from SYSTEM_FILES


def library_paths(prefix: str, sites: Sequence[str]) -> Iterator[str]:
    """The shared libraries that extension modules load, wherever the loader looks for them."""
    private = [f"{os.path.realpath(site)}/" for site in sites]
    system = _system_folders()
    named = [f"{prefix}/lib", *os.environ.get("LD_LIBRARY_PATH", "").split(":"), *_cached_folders()]
    for folder in system | {os.path.realpath(path) for path in named if os.path.isabs(path)}:
        entries = _entries(folder)
        holds_python = any(path.startswith(f"{folder}/python") for path in entries) or any(
            site.startswith(f"{folder}/") for site in private
        )
        if folder in system and not holds_python:
            yield folder  # one rule in place of a thousand
        else:
            yield from (path for path in entries if ".so." in f"{os.path.basename(path)}.")


def _system_folders() -> set[str]:
    """The C library's folder, in /lib and in /usr/lib: on some systems these are not one."""
    mapped = [os.path.split(line.split(maxsplit=5)[-1]) for line in _text(MAPS).splitlines()]
    found = {folder for folder, name in mapped if name.startswith(("libc.so", "ld-"))}
    roots = {folder.removeprefix("/usr") for folder in found}
    return {os.path.realpath(top + root) for root in roots for top in ("", "/usr")}


def _cached_folders() -> set[str]:
    """Those that ldconfig has found libraries in. Its cache ends with a table of their paths."""
    texts = _text(LOADER_CACHE).split("\0")
    return {text.rpartition("/")[0] for text in texts if text[:1] == "/" and ".so" in text}


def package_paths(packages: Sequence[str], sites: Sequence[str]) -> Iterator[str]:
    for package in packages:
        if spec := PathFinder.find_spec(package, sites):
            for path in spec.submodule_search_locations or [str(spec.origin)]:
                yield path
                yield f"{path}.libs"  # where wheels keep their shared libraries


def _text(path: str) -> str:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read())
    return ""


def _entries(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in os.listdir(folder)]
    except OSError:
        return []


class PackageFinder:
    """Finds the allowed third-party packages, and no others, in folders that are off the path."""

    def __init__(self, packages: Sequence[str], sites: Sequence[str]) -> None:
        self._packages = packages
        self._sites = sites

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._sites) if name in self._packages else None
