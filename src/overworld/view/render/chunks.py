"""Caches a layer's image in square chunks, so that only the visible part of a map is drawn."""

from collections.abc import Callable, Hashable

from PIL import Image

from overworld.view.render.camera import Camera
from overworld.view.render.canvas import Canvas

CHUNK_SIZE = 256
"""In pixels."""

_MAX_CHUNKS = 400


class ChunkCache:
    def __init__(self) -> None:
        self._version: Hashable = None
        self._chunks: dict[tuple[int, int, Hashable], Image.Image] = {}

    def refresh(self, version: Hashable) -> bool:
        """Empty the cache if it is full or `version` has changed. Returns whether it did."""
        is_stale = version != self._version or len(self._chunks) > _MAX_CHUNKS
        if is_stale:
            self._version, self._chunks = version, {}
        return is_stale

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        make: Callable[[int, int], Image.Image],
        phase: Callable[[int, int], Hashable] = lambda left, top: None,
    ) -> None:
        """Cover the canvas. `make` draws a missing chunk, given its left and top in map pixels.
        An animated chunk is kept once for each `phase`, which may be known only once it is made."""
        width, height = canvas.size
        first_left, first_top = (edge - edge % CHUNK_SIZE for edge in (camera.left, camera.top))
        for top in range(first_top, camera.top + height, CHUNK_SIZE):
            for left in range(first_left, camera.left + width, CHUNK_SIZE):
                if (chunk := self._chunks.get((left, top, phase(left, top)))) is None:
                    chunk = make(left, top)
                    self._chunks[left, top, phase(left, top)] = chunk
                canvas.stamp(chunk, (left - camera.left, top - camera.top))
