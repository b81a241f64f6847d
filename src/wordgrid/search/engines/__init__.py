"""The kernels, and the choice among them. docs/design.md says which runs when."""
