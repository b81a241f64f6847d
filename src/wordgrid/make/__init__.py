"""Making boards and puzzles, each checked by the solver."""
