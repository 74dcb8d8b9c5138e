"""Sound, where there is a device for it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property

import pygame

from pacman.views.sounds import SAMPLE_RATE


class Speaker:
    """It opens the audio device for the first sound. With no device, it stays silent."""

    @cached_property
    def _works(self) -> bool:
        try:
            with _no_error_output() if sys.platform == "linux" else nullcontext():
                pygame.mixer.init(SAMPLE_RATE, -16, 1, allowedchanges=0)  # SDL converts, if need be
        except (pygame.error, NotImplementedError):  # the second is from a pygame that has no mixer
            return False
        return True

    def play(self, samples: bytes) -> None:
        if self._works:
            pygame.mixer.Sound(buffer=samples).play()


@contextmanager
def _no_error_output() -> Iterator[None]:
    """Linux's sound library prints eight lines of errors when it finds no device."""
    errors, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)
        os.close(nowhere)
