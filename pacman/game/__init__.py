"""Pacman: mazes, the rules of a round, ghosts, distances, features and replays."""
