"""Finding the line at fault, with no right solution to compare with. Start at `explaining.py`.

All of it comes after the marks, runs only the public cases, and changes no score.
"""
