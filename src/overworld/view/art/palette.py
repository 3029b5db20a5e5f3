"""The colors that the art and the interface share."""

INK = (27, 24, 40)
PAPER = (250, 243, 224)
GOLD = (250, 204, 96)
FAINT = (176, 172, 196)

# For the sprites of objects, items and effects.
BRASS, DARK_BRASS, WHITE = "#fccc60", "#d08c38", "#fcf4e0"
WOOD, DARK_WOOD = "#a86c3c", "#5c4034"
STONE, DARK_STONE, PALE_STONE = "#9ca0b4", "#6c6c8c", "#c8ccd8"
LIT, UNLIT = "#78e488", "#f05850"
WATER, ICE = "#48a0e0", "#b8f0f4"
