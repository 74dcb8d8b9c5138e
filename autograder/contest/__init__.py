"""The contest: `trial.py` plays one Pacman through a set of mazes, and `practice.py` keeps a personal best."""
