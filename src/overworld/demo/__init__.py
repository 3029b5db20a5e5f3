"""The bundled game: two level files, one rule of its own, and a tour that plays it."""
