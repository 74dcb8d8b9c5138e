"""The worlds other than Pacman."""
