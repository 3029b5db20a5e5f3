"""The work of every frame, as compiled functions over arrays. Lengths are tiles, y is down."""
