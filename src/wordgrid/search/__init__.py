"""The engine. docs/design.md explains how its parts fit together."""
