"""Route searches on a grid of nodes."""
