"""JSON data as an agent's attributes: the reverse of `writer.py`.

Objects are made without their constructors and filled without their setters, so no function that a file
names is called.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from types import CellType, FunctionType, SimpleNamespace
from typing import Any, TypeVar

from pacman._internal.cache import Cache
from pacman.game.maze import Maze
from pacman.game.rules import State
from pacman.game.sharing import pack
from pacman.saving.vocabulary import CONTAINERS, Vocabulary
from pacman.saving.writer import is_plain, slots_of

T = TypeVar("T")
DETAILS = {"id", "class", "attributes", "default", "maxlen", "of", "holds"}  # the other key names the form
DETAILS |= {"dtype", "shape", "order", "offset", "strides"}
NUMPY_FORMS = ("array", "view", "generator", "random_state")


class Unknown(Exception):
    """A class or function that the agent being loaded does not have."""


class Reader:
    """Damaged data raises an ordinary error, such as KeyError or TypeError."""

    def __init__(self, agent: object, vocabulary: Vocabulary, mazes: Sequence[Maze], parts: Any) -> None:
        self.vocabulary = vocabulary
        self._parts: dict[str, Any] = {}
        self._packed = Cache[str, Any](lambda number: pack(self._parts[number]))
        self._numbered: dict[str, Any] = {
            "maze": dict(enumerate(mazes)),
            "state": Cache(self._state),
            "same": {0: agent},
        }
        self._parts = {str(number): self.read(part) for number, part in enumerate(parts)}

    def read(self, data: Any) -> Any:
        if type(data) is list:
            return tuple([self.read(part) for part in data])
        if type(data) is not dict:
            return data
        (form,) = data if len(data) == 1 else data.keys() - DETAILS
        if form in self._numbered:
            return self._numbered[form][data[form]]
        if form in CONTAINERS:
            return self._container(form, data)
        if form in (*NUMPY_FORMS, "random", "cell", "object"):
            return self._changeable(form, data)
        return self._fixed(form, data)

    def attributes(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self.read(value) for name, value in data.items()}

    def _state(self, numbers: str) -> State:
        maze, pacman, ghosts, dots, capsules, lost = numbers.split()
        parts, packed = self._parts, self._packed
        return State(parts[maze], parts[pacman], parts[ghosts], packed[dots], packed[capsules], parts[lost])

    def _fixed(self, form: str, data: dict[str, Any]) -> Any:
        value = data[form]
        match form:
            case "int":
                return int(value, 16)
            case "float":
                return float(value)
            case "range":
                return range(*value)
            case "scalar":
                from pacman.saving.arrays import read_numpy

                return read_numpy(form, data, self.read)
            case "member":
                return _known(self.vocabulary.classes, data["class"]).__members__[value]  # type: ignore[attr-defined]
            case "type":
                return _known(self.vocabulary.classes, value)
            case "given":
                return _known(self.vocabulary.given, value)
            case "function":
                return _known(self.vocabulary.functions, value)
            case "partial":
                function, arguments, keywords = self.read(value)
                return partial(function, *_of(tuple, arguments), **_of(dict, keywords))
            case "method":
                owner = self.read(data["of"])
                if (type(owner), value) not in self.vocabulary.methods:
                    raise Unknown(value)
                return getattr(type(owner), value).__get__(owner)
            case "closure":
                code, module = _known(self.vocabulary.inner, value)
                cells, defaults, keyword_defaults = self.read(data["holds"])
                closure = FunctionType(code, module, None, defaults, cells)
                closure.__kwdefaults__ = keyword_defaults
                return closure
        raise ValueError(f"nothing is saved as {form!r}")

    def _changeable(self, form: str, data: dict[str, Any]) -> Any:
        if form in NUMPY_FORMS:
            from pacman.saving.arrays import read_numpy

            return self._noted(data, read_numpy(form, data, self.read))
        if form == "random":
            rng = self._noted(data, Random())
            rng.setstate(self.read(data[form]))
            return rng
        if form == "cell":
            cell = self._noted(data, CellType())
            cell.cell_contents = self.read(data[form])
            return cell
        kind = _known(self.vocabulary.classes, data[form])
        if not is_plain(kind):
            raise TypeError(f"{kind.__name__} is not a plain class")
        value = self._noted(data, SimpleNamespace() if kind is SimpleNamespace else object.__new__(kind))
        set_attributes(value, self.attributes(data["attributes"]))
        return value

    def _container(self, form: str, data: dict[str, Any]) -> Any:
        base, items, read = CONTAINERS[form], _of(list, data[form]), self.read
        kind = _known(self.vocabulary.classes, data["class"]) if "class" in data else base
        if base in (tuple, frozenset):
            if len(getattr(kind, "_fields", items)) != len(items):
                raise ValueError(f"a {kind.__name__} has the wrong length")
            value = base.__new__(kind, [read(item) for item in items])
        elif issubclass(base, dict):
            value, put = self._noted(data, base.__new__(kind)), base.__setitem__
            for key, item in items:
                put(value, read(key), read(item))
            if base is defaultdict:
                defaultdict.__init__(value, read(data["default"]))
        else:
            value = self._noted(data, base.__new__(kind))
            base.__init__(value, [read(item) for item in items], *([data["maxlen"]] if base is deque else []))
        if "attributes" in data:
            set_attributes(value, self.attributes(data["attributes"]))
        return value

    def _noted(self, data: dict[str, Any], value: T) -> T:
        """Note a value before its parts are read, for they may refer to it."""
        if "id" in data:
            self._numbered["same"][data["id"]] = value
        return value


def set_attributes(value: object, attributes: Mapping[str, Any]) -> None:
    slots = slots_of(type(value))
    for name, part in attributes.items():
        if name in slots:
            slots[name].__set__(value, part)
        else:
            vars(value)[name] = part


def _known(names: Mapping[str, T], name: str) -> T:
    if name not in names:
        raise Unknown(name)
    return names[name]


def _of(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(f"a {kind.__name__} was expected")
    return value
