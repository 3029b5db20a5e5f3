"""Seeded randomness. Each entity has a stream of its own, so adding one disturbs no other."""

import hashlib

_HASHER = hashlib.blake2s(digest_size=4)
_LOW_32 = 0xFFFFFFFF
_STRIDE = 0x9E3779B9
# Both multipliers are under 2**31, so no product overflows an int64.
_FIRST_MIX = 0x21F0AAAD
_SECOND_MIX = 0x735A2D97


def stream_for(*key: object) -> int:
    """The first state of the stream that belongs to a key, such as a seed and a name."""
    hasher = _HASHER.copy()
    hasher.update(ascii(key).encode())
    return int.from_bytes(hasher.digest(), "little")


def draw(state: int) -> tuple[int, float]:
    """The next state, and a number in [0, 1). It calls nothing, so the kernels can compile it."""
    state = (state + _STRIDE) & _LOW_32
    bits = ((state ^ (state >> 16)) * _FIRST_MIX) & _LOW_32
    bits = ((bits ^ (bits >> 15)) * _SECOND_MIX) & _LOW_32
    return state, (bits ^ (bits >> 15)) / (_LOW_32 + 1.0)
