"""The built-in pixel art, drawn in code. It knows nothing of the world."""
