"""Drawing results: for a terminal, as SVG and as PDF, each in one place."""
