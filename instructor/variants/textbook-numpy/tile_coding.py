import numpy as np


def tiles(point, tilings, width):
    shifts = np.outer(np.arange(tilings), 2 * np.arange(len(point)) + 1) / tilings
    places = np.floor(np.array(point) / width + shifts).astype(int)
    return [(t, *row) for t, row in enumerate(places)]
