"""A quicker way to make a named tuple, for the rules that run on every step of every game."""

# `build(Step, (a, b, c, d))` equals `Step(a, b, c, d)` and takes half the time.
build = tuple.__new__
