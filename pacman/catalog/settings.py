"""Settings as they are typed, KEY=VALUE, and the values that they may take."""

import re
from collections.abc import Iterable
from contextlib import suppress
from inspect import Parameter
from typing import Any, get_args

from pacman.errors import InputError, require_range

RANGES = {"discount": (0, 1), "epsilon": (0, 1), "learning_rate": (0, 1), "decay": (0, 1_000)}
OTHER_SPELLINGS = {"alpha": "learning_rate", "gamma": "discount"}
TYPED = (str, int, float, bool)  # what can be typed on a command line
MOST = 10**12
MOST_BRACKETS = 200
BRACKETS = {"()": tuple, "[]": list}

_COMMA_BEFORE_A_SETTING = re.compile(r",(?=\s*[\w-]+\s*=)")


def parse_settings(pairs: Iterable[str]) -> dict[str, Any]:
    """`["epsilon=0.1,discount=0.9", "features=mine"]` as a dictionary."""
    settings = {}
    for pair in (part for text in pairs for part in _COMMA_BEFORE_A_SETTING.split(text)):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals and value):
            raise InputError(f"A setting is written KEY=VALUE, such as epsilon=0.1, but this is {pair!r}.")
        key = key.lower().replace("-", "_")
        settings[OTHER_SPELLINGS.get(key, key)] = _value(value)
    return settings


def split_settings(text: str) -> tuple[str, dict[str, Any]]:
    """`"linear-q,features=mine"` as a name and the settings that follow it."""
    name, *pairs = _COMMA_BEFORE_A_SETTING.split(text)
    return name.strip(), parse_settings(pairs)


def parse_choices(texts: Iterable[str]) -> dict[str, list[Any]]:
    """`["epsilon=0.1,0.3"]` as the values to try for each setting."""
    settings = parse_settings(texts)
    return {
        key: [*map(_value, _parts(text))] if isinstance(text, str) else [text]
        for key, text in settings.items()
    }


def _value(text: str) -> Any:
    """A number, true, false or None; a tuple or a list of values; or else the text itself."""
    for number in (int, float):
        with suppress(ValueError):
            return number(text.replace("\N{MINUS SIGN}", "-"))
    if (kind := BRACKETS.get(text[:1] + text[-1:])) and len(_parts(text)) == 1:
        if text.count("(") + text.count("[") > MOST_BRACKETS:
            raise InputError(f"A setting has more than the limit of {MOST_BRACKETS} lists.")
        return kind(_value(part) for part in _parts(text[1:-1]) if part)
    if re.fullmatch(r"""(['"])[^'"]*\1""", text):
        return text[1:-1]
    return None if text == "None" else {"true": True, "false": False}.get(text.lower(), text)


def _parts(text: str) -> list[str]:
    """The text, cut at each comma that is outside all brackets."""
    parts, depth = [""], 0
    for sign in text:
        depth += (sign in "([") - (sign in ")]")
        if sign == "," and not depth:
            parts.append("")
        else:
            parts[-1] += sign
    return [part.strip() for part in parts]


def check_setting(key: str, value: Any, parameter: Parameter) -> None:
    """A setting must be of the kind that the constructor's parameter takes, and in range."""
    default, options = parameter.default, get_args(parameter.annotation)
    if key in RANGES:
        require_range(key, value, *RANGES[key])
    elif default is None and options and not any(kind in options for kind in TYPED):
        if isinstance(value, TYPED) and key != "features":  # as with `policy: Policy | None = None`
            raise InputError(f"{key} is a Python object, so it can be given in a script but not with -a.")
    elif type(default) is bool and type(value) is not bool:
        raise InputError(f"{key} must be true or false, but it is {value!r:.60}.")
    elif type(default) is int and parameter.annotation is int:  # a count, such as of rounds or hidden units
        if type(value) is not int:
            raise InputError(f"{key} must be a whole number, but it is {value!r:.60}.")
        require_range(key, value, min(default, 0), MOST if key == "seed" else max(1_000_000, 100 * default))
    elif type(default) in (int, float) or type(value) is float:
        require_range(key, value, -MOST, MOST)
