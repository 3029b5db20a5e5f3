"""Names with a fixed meaning on every map."""

PLAYER = "player"
EVERYWHERE = "*"
"""The `inside` of an entity that belongs to every room and to the outdoors, such as an entrance."""
