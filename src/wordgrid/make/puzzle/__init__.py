"""Word-search puzzles to print."""
