"""What students hand in.

downloads.py   splits a class's download into submissions, by the names that platforms.py and canvas.py know
uploads.py     finds the files to grade in one submission: contents.py lists them, and attempts.py chooses
"""
