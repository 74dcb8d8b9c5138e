"""A class's output folder, which is the lasting record of one assignment. `book.py` follows a run through it.

What goes in:   scope.py, intake.py, lists.py, roster.py, adjustments.py, typed.py, upgrade.py
Worked out:     students.py, lateness.py, grades.py, reviews.py
What comes out: outputs.py, canvas.py, moodle.py, exported.py, returns.py, closing.py
Used by all:    folder.py, tables.py
"""
