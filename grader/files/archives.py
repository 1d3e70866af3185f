"""Zip files, read in memory and within limits. Nothing is ever unpacked to disk."""

from __future__ import annotations

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from grader.errors import Refusal
from grader.files.text import decode_names
from grader.files.tree import MAX_DEPTH, MAX_FILES, File, without_clutter
from grader.messages import Message

MAX_BYTES = 256 * 2**20
MAX_NESTING = 4
MAX_ENTRIES = 50_000

_UTF8_FLAG = 0x800
_ENTRY_MARK = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


class Unreadable(Refusal):
    """An archive, or a file in one, is damaged or locked."""


def is_zip(file: File) -> bool:
    return file.is_regular and file.name.lower().endswith(".zip")


def escapes(parts: tuple[str, ...]) -> bool:
    return ".." in parts or bool(re.fullmatch(r"|[A-Za-z]:", parts[0]))


def members(source: Path | File) -> list[File]:
    """The files in a zip, without clutter. Paths that escape are kept, for the caller to refuse."""
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else _load(source))
    except _DAMAGE as error:
        raise Unreadable("files:bad-zip") from error
    infos = archive.infolist()
    # zipfile takes a name that is not marked as UTF-8 for cp437, which gives its bytes back.
    unmarked = [info for info in infos if not info.flag_bits & _UTF8_FLAG]
    raw = [info.orig_filename.encode("cp437") for info in unmarked]
    names = dict(zip(unmarked, decode_names(raw), strict=True))
    named = ((i, names.get(i) or unicodedata.normalize("NFC", i.orig_filename)) for i in infos)
    return without_clutter(
        _member(archive, info, name)
        for info, name in named
        if not name.endswith(("/", "\\")) or info.file_size
    )


def is_script(content: str | bytes) -> bool:
    return isinstance(content, str) and content.startswith("#!")


def zip_bytes(files: Mapping[str, str | bytes]) -> bytes:
    """With a fixed date, so that equal files give equal bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, or the mode would be ignored
            info.external_attr = (0o100755 if is_script(content) else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _load(file: File) -> io.BytesIO:
    if file.size > MAX_BYTES:
        raise Refusal("files:zip-too-large", path=file.path, mb=MAX_BYTES // 2**20)
    data = file.read()
    # Counted in the raw bytes, since zipfile builds its whole index before it can be asked.
    if data.count(_ENTRY_MARK) > MAX_ENTRIES:
        raise Refusal("files:too-many-entries", path=file.path, most=MAX_ENTRIES)
    return io.BytesIO(data)


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> File:
    parts = tuple(part for part in re.split(r"[/\\]+", name) if part != ".") or ("",)
    is_link = stat.S_ISLNK(info.external_attr >> 16)
    return File(parts, info.file_size, partial(_extract, archive, info, name), not is_link)


def _extract(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> bytes:
    if info.flag_bits & 1:
        raise Unreadable("files:password", path=name)
    # Only with these two does zipfile stop at the size asked for, whatever the data expands to.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("files:unusual-method", path=name)
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)
    except _DAMAGE as error:
        raise Unreadable("files:damaged", path=name) from error


@dataclass
class Unpacking:
    """Opens all the zips of one student, under one budget."""

    unopened: list[Message] = field(default_factory=list)
    count: int = 0
    size: int = 0

    def flatten(self, files: Iterable[File], nesting: int = 0) -> Iterator[File]:
        """The files, with each zip turned into a folder of the same name."""
        for file in files:
            self._admit(file, nesting)
            if is_zip(file):
                yield from self.flatten(self._open(file, nesting), nesting + 1)
            elif file.name.lower().endswith(_OTHER_ARCHIVES):
                self.unopened.append(Message("files:not-a-zip", path=file.path))
            else:
                yield file

    def _admit(self, file: File, nesting: int) -> None:
        self.count += 1
        self.size += file.size if nesting or is_zip(file) else 0
        if escapes(file.parts):
            raise Refusal("files:escapes", path=file.path)
        if self.count > MAX_FILES:
            raise Refusal("files:too-many-files", most=MAX_FILES)
        if len(file.parts) > MAX_DEPTH + 1:
            raise Refusal("files:too-deep", folder=file.parts[0], most=MAX_DEPTH)
        if self.size > MAX_BYTES:
            raise Refusal("files:zips-too-large", path=file.path, mb=MAX_BYTES // 2**20)

    def _open(self, file: File, nesting: int) -> Iterator[File]:
        if nesting == MAX_NESTING:
            raise Refusal("files:zips-too-deep", path=file.path, most=MAX_NESTING)
        try:
            inside = members(file)
        except Unreadable as cause:
            self.unopened.append(Message("files:unopened", path=file.path, cause=cause.message))
            return
        for member in inside:
            if escapes(member.parts):
                raise Refusal("files:member-escapes", archive=file.path, path=member.path)
            yield replace(member, parts=file.parts + member.parts)
