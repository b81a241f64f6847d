"""The rules' points, as the table that the kernels read."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordgrid.rules import Rules


@lru_cache(maxsize=64)
def worth_by_length(rules: Rules, longest: int) -> NDArray[np.int64]:
    """What a word adds to a score, for each length from 0 to `longest`."""
    lengths = range(longest + 1)
    worth = np.array([rules.points_for(n) * (n >= rules.min_length) for n in lengths], np.int64)
    worth.flags.writeable = False
    return worth
