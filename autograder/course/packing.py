"""Writing a set of files as a zip or a folder, and never over someone's work."""

import stat
from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from time import localtime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pacman._internal.outputs import Output, replacing, require_writable
from pacman.errors import InputError


def write_zip(
    path: Path, files: Mapping[str, str | bytes], kind: Output, executable: Collection[str] = ()
) -> None:
    with replacing(path, kind) as draft, ZipFile(draft, "w") as archive:
        for name, content in sorted(files.items()):
            entry = ZipInfo(name, localtime()[:6])
            entry.create_system = 3  # Unix, or the permissions would be ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)


def zip_holding(telltale: str, name: str) -> Output:
    """The kind of zip that is known by one of its files."""

    def recognises(path: Path) -> bool:
        with ZipFile(path) as archive:
            return telltale in archive.namelist()

    return Output(name, recognises)


def require_zip(path: Path, kind: Output) -> None:
    if path.suffix.lower() != ".zip":
        raise InputError(f"The name of a zip file must end in .zip, and {path} does not.")
    require_writable(path, kind)


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder. It may hold hidden things, such as .git and .venv."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if found := [path.name for path in sorted(folder.iterdir()) if not path.name.startswith(".")]:
            raise InputError(f"{folder} is not empty: it holds {found[0]}. Name a new folder.")
        with TemporaryDirectory(prefix=".", dir=folder) as draft:
            for name, text in files.items():
                Path(draft, name).parent.mkdir(parents=True, exist_ok=True)
                Path(draft, name).write_text(text, encoding="utf-8", newline="")
            for path in list(Path(draft).iterdir()):
                path.rename(folder / path.name)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}.") from None
