"""Reading users' files, and finding the built-in layouts."""

import os
from pathlib import Path

from pacman.errors import InputError, unknown_name

MEGABYTE = 1_000_000
KIT = Path(__file__).parents[2]  # the folder that holds the packages `pacman` and `autograder`

# A wheel carries the layouts inside the package. The repository and the handout keep them beside it.
LAYOUTS = KIT / "pacman" / "layouts" if (KIT / "pacman" / "layouts").is_dir() else KIT / "layouts"


def read_text(path: Path, max_megabytes: int = 32) -> str:
    """The text of a UTF-8 file, whatever its line ends and with or without a byte-order mark."""
    try:
        if path.stat().st_size > max_megabytes * MEGABYTE:
            raise InputError(f"{path} is larger than the limit of {max_megabytes} MB.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def layout_names(*suffixes: str) -> list[str]:
    """The built-in layouts with these suffixes: `.lay` for mazes and `.grid` for gridworlds."""
    return [path.stem for suffix in suffixes for path in sorted(LAYOUTS.glob(f"*{suffix}"))]


def find_layout(name: str | Path, *suffixes: str) -> Path:
    """The file for a built-in layout's name, or for a path."""
    name = str(name)
    for suffix in suffixes:
        if name.lower() in layout_names(suffix):
            return LAYOUTS / f"{name.lower()}{suffix}"
    for candidate in (name, *(name + suffix for suffix in suffixes), str(LAYOUTS / name)):
        if os.path.isfile(candidate):  # noqa: PTH113  # unlike Path.is_file, this accepts any string
            return Path(candidate)
    raise unknown_name("layout or file", name, layout_names(*suffixes))
