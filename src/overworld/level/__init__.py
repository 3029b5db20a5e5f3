"""Builds a level: merges its kinds, makes its names unique and checks its references."""
