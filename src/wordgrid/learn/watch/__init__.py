"""A learner's own Python, run and shown on the board. Nothing depends on a name in their code.

In a process of its own, the `tracer` runs the code on a `board` that notes how it is used. It
writes `events`: what each line did, and what the code's `variables` hold. The `replay` follows
the path through those, the `narration` words each step, and `faults` finds where it went wrong.
`run` drives them all. Before that, the `hunt` may look for a small case that fails, with
the `case_runner`.
"""
