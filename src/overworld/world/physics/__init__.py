"""Bodies: their shapes, places and contacts. Lengths are tiles, and y is down."""
