"""Playing a board: whether a word counts, the score of a round, and a daily puzzle's answers."""
