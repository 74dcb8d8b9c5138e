"""Everything that draws: windows, recordings, text and plots.

Three layers keep drawing, input and the worlds apart:

    models/    step an agent or a planner, and hand back what there is to show. No pygame.
    art/       draws mazes, grids, robots and widgets on a canvas. It changes nothing.
    screens/   one module a view: which keys do what, and where each picture goes.

`window.show` runs a screen in a window, and `recording.record_screen` writes it to a file.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
