"""A board and its word list from a picture or a PDF. It needs the extra `vision`.

`read_picture` is the way in. It gets `pixels` from an `image_file` or a `pdf_file`, and then the
`grid` gets its cells in three steps.

1. Finding. `ink` finds what could be letters, and `lattice_search` each `lattice` of those.
2. Reading. `glyphs` cuts out each cell. `cells` weighs what the `recogniser` says of it, with its
   `accents`, or `dice` does if each lies its own way. A game may have `bonuses`. A PDF's `text`
   needs only the lattice.
3. Checking. `marks` measures the ink afresh, and `edges` settles where the grid ends. `doubts` has
   each cell that does not match its ink, by the grid's own typeface and by `specimens`.

`word_list` tells the list from the other `text`, and `list_check` holds the cells to it. The
`picture` that results can have answers drawn on it.
"""

import os

# ONNX Runtime reports to Microsoft, and keeps a device's id, unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
