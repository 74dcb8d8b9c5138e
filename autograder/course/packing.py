"""Writing a set of files as a zip or a folder, and never over someone's work."""

import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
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


def require_empty(folder: Path) -> None:
    """It may hold hidden things, such as .git and .venv."""
    try:
        found = [path.name for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}.") from None
    if found:
        raise InputError(f"{folder} is not empty: it holds {found[0]}. Name a new folder.")


def write_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Fill a new or empty folder. A hidden file that is there already, such as .gitignore, stays as it is."""
    require_empty(folder)
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError), (folder / name).open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}.") from None
