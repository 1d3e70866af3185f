"""Imports a submission from memory, as if its folder were first on the path."""

from __future__ import annotations

import builtins
import importlib
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from grader.sandbox.child.faults import Forbidden

# The kit, and what Python has loaded before it looks in a script's folder.
UNSHADOWED = frozenset(
    ["exercises", "__main__", "abc", "codecs", "encodings", "io", "os", "site", "stat"]
).union(sys.builtin_module_names)


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Importer:
    """A finder and loader. `folder` goes before the file names that the code is given."""

    def __init__(self, sources: Mapping[str, bytes | str], folder: str = "") -> None:
        self.files = {os.path.join(folder, path) if folder else path: path for path in sources}
        """The submission's paths, by the file name that their code carries."""
        self._sources = sources
        self._modules = {
            name: file
            for file, path in self.files.items()
            if (name := module_name(path)).partition(".")[0] not in UNSHADOWED
        }
        self._folders = {
            name[:end] for name in self._modules for end, dot in enumerate(name) if dot == "."
        }

    def install(self) -> None:
        if hidden := self._modules.keys() & sys.modules.keys():
            for name in [name for name in sys.modules if name.partition(".")[0] in hidden]:
                del sys.modules[name]
        sys.meta_path.insert(0, self)

    def uninstall(self) -> None:
        sys.meta_path.remove(self)
        for name in self._modules.keys() | (self._folders - sys.stdlib_module_names):
            sys.modules.pop(name, None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if file := self._modules.get(name):
            return self.spec(name, file)
        # A folder with no __init__.py gives way to a real module of its name.
        if name in self._folders and name not in sys.stdlib_module_names:
            return ModuleSpec(name, None, is_package=True)
        return None

    def spec(self, name: str, file: str) -> ModuleSpec:
        loader: Any = self
        spec = ModuleSpec(name, loader, origin=file, is_package=file.endswith("__init__.py"))
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__file__)
        source = self._sources[self.files[file]]
        if "\0" in source if isinstance(source, str) else 0 in source:
            raise SyntaxError("the file is not plain text", (file, 1, 1, ""))
        try:
            code = compile(source, file, "exec", dont_inherit=True)
        except SyntaxError as error:
            error.filename = file  # a bad coding line comes without one
            raise
        exec(code, vars(module))

    def get_source(self, name: str) -> str:
        source = self._sources[self.files[self._modules[name]]]
        return source if isinstance(source, str) else source.decode()

    def forbid(self, modules: Sequence[str]) -> None:
        """Refuses these modules to the student's files. The standard library may still use them."""

        def guarded(load: Callable[..., ModuleType]) -> Any:
            def checked(name: str, *rest: Any, **named: Any) -> ModuleType:
                if sys._getframe(1).f_code.co_filename in self.files:
                    members = (rest[2] if len(rest) > 2 else None) or ()
                    self._check([name, *(f"{name}.{member}" for member in members)], modules)
                return load(name, *rest, **named)

            return checked

        builtins.__import__ = guarded(builtins.__import__)
        importlib.import_module = guarded(importlib.import_module)

    def _check(self, names: Sequence[str], modules: Sequence[str]) -> None:
        for module in modules:
            if module not in self._modules and any(
                f"{name}.".startswith((f"{module}.", f"_{module}.")) for name in names
            ):
                raise Forbidden(f"imports {module}, which this assignment does not allow")


class PackageFinder:
    """Finds the allowed third-party packages, and no others, in folders that are off the path."""

    def __init__(self, packages: Sequence[str], sites: Sequence[str]) -> None:
        self._packages = packages
        self._sites = sites

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._sites) if name in self._packages else None
