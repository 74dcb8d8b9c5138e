"""The grader. Start reading at `checks.py`, and then at any file in `questions/`."""
