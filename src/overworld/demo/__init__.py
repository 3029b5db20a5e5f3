"""The bundled game: level files and no code, and a tour that plays it."""

from pathlib import Path

FIRST_MAP = Path(__file__).with_name("village.toml")
