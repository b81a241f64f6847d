"""Puzzles on paper. One layout, which needs no font, serves both SVG and PDF."""
