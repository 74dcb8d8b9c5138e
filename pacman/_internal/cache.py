"""A cache that fills itself, which is where most of the worlds' speed comes from."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Cache(dict[Key, Value]):
    """`cache[key]` is `work_out(key)`, worked out once. A full cache starts again, so memory is bounded."""

    def __init__(self, work_out: Callable[[Key], Value], capacity: int = 100_000) -> None:
        self.work_out = work_out
        self.capacity = capacity

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.capacity:
            self.clear()
        value = self[key] = self.work_out(key)
        return value
