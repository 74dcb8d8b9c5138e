"""The one way in which a folder of agents is imported."""

import sys
from functools import lru_cache
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, FrameType, ModuleType

from pacman._internal import notebook

NOT_WRITTEN = "not written yet: "  # a hole in the handout raises NotImplementedError(NOT_WRITTEN + question)

_outside: dict[str, str] = {}  # for each file that was loaded from elsewhere, its path as the user gave it


def bind_agents(folder: Path, *, afresh: bool = False) -> None:
    """Make this folder, and no other, the package `agents`.

    What was imported from it is forgotten if a file has been edited since, as in a notebook, or if `afresh`.
    """
    location = str(folder.resolve())
    afresh = afresh or any(
        _edited(module) for name, module in list(sys.modules.items()) if is_student_module(name)
    )
    sys.path_importer_cache[location] = FileFinder(location, (_SourceOnly, [".py"]))
    if getattr(sys.modules.get("agents"), "__path__", None) == [location] and not afresh:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == "agents"]:
        del sys.modules[name]
    spec = ModuleSpec("agents", loader=None, is_package=True)
    spec.submodule_search_locations = [location]
    sys.modules["agents"] = module_from_spec(spec)


def _edited(module: ModuleType) -> bool:
    try:
        path = Path(str(module.__file__))
        if isinstance(module.__loader__, _SourceOnly):
            return path.read_bytes() != module.__loader__.source
        return path.stat().st_mtime > notebook.STARTED  # the user imported it
    except (AttributeError, OSError):  # it has no file
        return False


def is_student_module(name: object) -> bool:
    return str(name).startswith("agents.")


def is_student_frame(frame: FrameType) -> bool:
    return is_student_module(frame.f_globals.get("__name__"))


def shown_path(path: str) -> str:
    """A student's file, by the name under which they know it."""
    return _outside.get(path, f"agents/{Path(path).name}")


def outside_module(path: Path) -> ModuleType:
    """A file from outside the folder. Its name marks it as a student's, and no import can reach it."""
    name, location = f"agents.{path.stem} (outside)", str(path.resolve())
    if name not in sys.modules or sys.modules[name].__file__ != location or _edited(sys.modules[name]):
        _outside[location] = str(path)
        loader = _SourceOnly(name, location)
        spec = spec_from_file_location(name, location, loader=loader)
        assert spec
        sys.modules[name] = module_from_spec(spec)
        try:
            loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


class _SourceOnly(SourceFileLoader):
    """Runs the file as it stands. Cached bytecode can outlive a quick edit, or differ from its source."""

    source = b""  # as it was run

    def get_code(self, fullname: str) -> CodeType:
        self.source = self.get_data(self.path)
        return _compiled(self.source, self.path)


@lru_cache(maxsize=64)
def _compiled(source: bytes, path: str) -> CodeType:
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        if getattr(error, "filename", None):
            raise
        raise SyntaxError("this is not UTF-8 text; save the file as UTF-8", (path, 1, 1, "")) from None
