"""Blame by repair: a line is at fault if a small edit to it makes the code pass every case.

`source` finds places in the learner's text. `tokens`, `statements` and `omissions` propose edits
to it, and `search` tries those, with the most natural first.
"""
