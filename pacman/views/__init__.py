"""Everything that draws: windows, recordings, text and plots. What there is to draw comes from `activities`.

screens/   one module a view: which keys do what, and where each picture goes
pictures/  one module a world
art/       mazes, grids, charts and widgets
canvas     what all of those draw on. Its `Surface` is the drawing that a back end has to supply.
viewer     takes keys, clicks and time from a back end, and passes them on to a screen
desktop/   the back end for windows and image files. Only it uses pygame, pillow or a thread.
"""
