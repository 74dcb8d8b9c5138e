"""Gradescope: `bundle.py` builds the autograder zip, and `run.py` grades one submission there."""
