"""Running a course: the handout, submitting, grading a class, and Gradescope."""
