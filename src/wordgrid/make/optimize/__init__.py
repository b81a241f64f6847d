"""The hunt for the highest-scoring board."""
