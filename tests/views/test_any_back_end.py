import json
import os
import subprocess
import sys
from pathlib import Path

from pacman.catalog.worlds import WORLDS

WITHOUT_NUMPY = {  # what is chosen in the menu, and something that its screen then says
    "Arcade": "Best scores",
    "Play tiny": "dots left",
    "Race tiny q-learning": "races won",
    "Drive cart-pole": "Controls",
    "Watch small linear-q": "Feature × weight",
    "Replay": "a round",
    "Lab book value-iteration": "sweep",
}
WITH_NUMPY = {"Lab book q-learning": "Last update", "Lab rooms q-value-iteration": "sweep"}
PICTURES = {f"Watch {kind.name} random": f"on {kind.name}" for kind in WORLDS}


def test_every_screen_runs_with_no_pygame_and_no_threads(root, tmp_path):
    visits = WITHOUT_NUMPY | WITH_NUMPY | PICTURES
    command = [sys.executable, Path(__file__).with_name("bare_back_end.py"), root / "agents", *visits]
    environment = os.environ | {"PYTHONPATH": str(root)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    difference, *screens = map(json.loads, done.stdout.splitlines())
    assert "Yours − expected" in difference["words"]
    for (visit, said), screen in zip(visits.items(), screens, strict=True):
        assert said in screen["words"], visit
        assert not (screen["numpy"] and visit in WITHOUT_NUMPY), visit
