"""Builds class downloads for tests."""

import io
import zipfile


class _Unflagged(zipfile.ZipInfo):
    """A name written in `encoding` with no UTF-8 flag, as Windows and macOS write them."""

    encoding = "gbk"

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.encoding), self.flag_bits & ~0x800


def zipped(files, encoding=None, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = _Unflagged(name) if encoding else zipfile.ZipInfo(name)
            if encoding:
                info.encoding = encoding
            archive.writestr(info, content, method)
    return data.getvalue()


def unpacked(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
