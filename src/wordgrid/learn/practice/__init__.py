"""Nineteen exercises on word search, and a judge for solutions in any language."""
