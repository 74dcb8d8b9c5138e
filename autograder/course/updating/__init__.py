"""`update`: a student's kit takes a corrected handout, and keeps the student's work."""
