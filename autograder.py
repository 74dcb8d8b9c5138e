"""Grade the agents: `python autograder.py`. See `python autograder.py --help` for the rest."""

from autograder.cli import main  # the folder of this name, which Python prefers to this file

if __name__ == "__main__":
    main()
