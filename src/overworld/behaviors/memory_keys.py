"""Keys in `me.memory` that belong to one behavior."""

from zlib import crc32


def own_key(noun: str, identity: object) -> str:
    """A key in `me.memory` that another behavior of the same type does not share."""
    return f"{noun} {crc32(repr(identity).encode()):08x}"
