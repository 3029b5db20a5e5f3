"""Where things are: terrain cells, the index of boxes, rays and contacts."""
