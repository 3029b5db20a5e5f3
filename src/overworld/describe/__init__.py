"""Describes the level format for editors and readers: JSON Schema, Tiled types, the reference."""
