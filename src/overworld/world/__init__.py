"""The runtime. docs/architecture.md shows who owns what, and the order of its layers."""
