"""Running a course. The folders follow the work, from the instructor to the students and back.

handout/      what students get: the kit, with a hole for each answer
handing_in.py the zip that `submit` writes
submissions/  what they hand in: finding each student's files in a download
marking/      running the checks on a class, and keeping the verdicts for next time
gradebook/    from verdicts to grades, sheets and pages
gradescope/   the same checks, run by Gradescope
"""
