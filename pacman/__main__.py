"""Lets `python -m pacman` run the command line."""

from pacman.cli import main

if __name__ == "__main__":
    main()
