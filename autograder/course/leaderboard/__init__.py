"""A class's contest: `entries.py` plays each student's Pacman, and `board.py` ranks them under their aliases."""
