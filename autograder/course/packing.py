"""Writing a set of files as a zip or a folder, and never over someone's work."""

import stat
from collections.abc import Collection, Mapping
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory
from time import localtime
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pacman._internal.files import replacing
from pacman.errors import InputError


def write_zip(path: Path, files: Mapping[str, str | bytes], executable: Collection[str] = ()) -> None:
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        for name, content in sorted(files.items()):
            entry = ZipInfo(name, localtime()[:6])
            entry.create_system = 3  # Unix, or the permissions would be ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)


def require_replaceable(path: Path, telltale: str) -> None:
    """A zip may take the place only of an earlier one of its kind, which holds the file `telltale`."""
    if path.suffix.lower() != ".zip":
        raise InputError(f"The name of a zip file must end in .zip, and {path} does not.")
    try:
        with ZipFile(path) as archive:
            archive.getinfo(telltale)
    except (OSError, BadZipFile, KeyError):
        if lexists(path):
            raise InputError(
                f"{path} exists, and this command did not make it. Choose another name."
            ) from None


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
