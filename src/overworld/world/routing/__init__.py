"""Route searches over the terrain, under a budget. It knows nothing of entities."""
