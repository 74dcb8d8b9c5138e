"""Gradescope: `bundle.py` builds the autograder zip, `run.py` grades one submission there, and `report.py` words it."""
