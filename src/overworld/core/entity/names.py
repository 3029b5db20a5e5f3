"""Names with a fixed meaning on every map."""

PLAYER = "player"
EVERYWHERE = "*"
"""The `inside` of what belongs to every room and to the outdoors, as a door between them does."""
