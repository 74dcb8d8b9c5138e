"""What the instructor gets back. `grades.py` turns verdicts into points, and `outputs.py` writes them out."""
