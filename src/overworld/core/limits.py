"""The stated limits on input, all far above real use. docs/levels.md lists them."""

FILE_BYTES = 64 * 1024 * 1024
UNPACKED_BYTES = 256 * 1024 * 1024
MAP_CELLS = 4096 * 4096
CELLS_PER_TILE = 8
ENTITIES = 1_000_000
NESTING = 32
MAGNITUDE = 1e9
"""No number in a level or an argument is larger than this."""
SPEED = 6000.0
"""Tiles a second. A move is swept in short steps, so its cost grows with its length."""
SMALLEST_RADIUS = 0.01
LARGEST_RADIUS = 64.0
