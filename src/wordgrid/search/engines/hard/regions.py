"""Connected regions of cells. Compiled."""

import cython
import numpy as np
from numpy.typing import NDArray


def label_regions(inside: NDArray[np.bool_], links: NDArray[np.int64]) -> NDArray[np.int32]:
    """For each cell, its region's number from 1 up, or 0 if it is not `inside`."""
    return _label(inside.view(np.uint8), links)


def _label(inside: NDArray[np.uint8], links: NDArray[np.int64]) -> NDArray[np.int32]:
    labels = np.zeros(len(inside), np.int32)
    waiting = np.empty(len(inside), np.int32)
    count = 0
    with cython.nogil:
        for seed in range(len(inside)):
            if labels[seed] or not inside[seed]:
                continue
            count += 1
            labels[seed], waiting[0], top = count, seed, 1
            while top:
                top -= 1
                cell = waiting[top]
                for link in range(len(links)):
                    near = cell + links[link]
                    if inside[near] and not labels[near]:
                        labels[near], waiting[top] = count, near
                        top += 1
    return np.asarray(labels)
