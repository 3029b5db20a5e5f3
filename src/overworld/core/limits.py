"""The stated limits on input, all far above real use. docs/checking.md lists them."""

FILE_BYTES = 64 * 1024 * 1024
UNPACKED_BYTES = 256 * 1024 * 1024
MAP_CELLS = 4096 * 4096
CELLS_PER_TILE = 8
DRAWN_CELLS = 64 * MAP_CELLS
"""Walls and areas may overlap, so the work of drawing them has a limit of its own."""
LINES = 4_000_000
ELEMENTS = 1_000_000
"""The tables and lists of TOML or JSON, or the elements of XML. They are counted before parsing."""
ENTITIES = 1_000_000
ENTITY_DATA_LINES = 20_000
COLUMNS = 1_000
"""In a line of entity data or of a CSV."""
THINK_ROWS = 0xFFFF
"""As many as a .param can count."""
THINK_XML_CELLS = 5_000_000
PROBLEMS = 200
"""Reading a file stops after so many."""
NESTING = 32
INCLUDES = 100
"""The files that one level includes, directly or not."""
MAPS = 10_000
"""The maps that a game with a clock reads as it loads."""
DAY_SECONDS = 7 * 24 * 60 * 60
MAGNITUDE = 1e9
"""No number in a level or an argument is larger than this."""
SPEED = 6000.0
"""Tiles a second. A move is swept in short steps, so its cost grows with its length."""
LEAST_COST = 0.01
GREATEST_COST = 10_000.0
"""Of ground. A search adds costs up as whole numbers, which must be exact and not overflow."""
SMALLEST_RADIUS = 0.01
LARGEST_RADIUS = 64.0
