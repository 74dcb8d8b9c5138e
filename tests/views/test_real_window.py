"""A real window on a virtual screen, with real key presses."""

import os
import shutil
import subprocess
import sys

import pytest

from pacman.game.replay import load_replay

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def screen():
    """The environment of a program that runs on a virtual screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        server.terminate()


def test_an_arrow_key_moves_pacman_and_the_game_is_saved(root, screen, tmp_path):
    command = [sys.executable, "-m", "pacman", "play", "--seed", "1"]
    with subprocess.Popen(command, cwd=tmp_path, env=screen | {"PYTHONPATH": str(root)}) as game:
        try:
            for _ in range(200):  # keys that are pressed before the window is up are lost
                keys = "mousemove 600 400 key r key Left sleep 0.4 key ctrl+s sleep 0.1"
                subprocess.run(["xdotool", *keys.split()], env=screen, check=True)
                saved = [load_replay(path) for path in tmp_path.glob("game*.json")]
                if "W" in (moves := {each.move for replay in saved for each in replay.rounds}):
                    break
            assert "W" in moves
            subprocess.run(["xdotool", "key", "Escape"], env=screen, check=True)
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()
