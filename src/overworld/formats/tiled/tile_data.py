"""A tile layer's gids, from any of Tiled's encodings, in bounded memory."""

import base64
import zlib

import numpy as np

from overworld.core import limits
from overworld.core.errors import quoted, suggestion
from overworld.formats.tilemap.model import Gids
from overworld.formats.tilemap.node import Node

GID_BYTES = 4
_ENCODINGS = ("csv", "base64")
_COMPRESSIONS = ("zlib", "gzip", "zstd")
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_FARTHEST = 1 << 29
_CSV_SLICE = 1 << 20


class TileData:
    """Decodes the layers of one map, which share one limit on their size."""

    def __init__(self) -> None:
        self._bytes_left = limits.UNPACKED_BYTES

    def read(self, layer: Node, infinite: bool) -> tuple[Gids, tuple[int, int]]:
        """The layer's grid, and the map's column and row of its first cell."""
        chunks = layer.children("chunks")
        if not chunks:
            data = layer.get("data")
            if infinite and not (data.strip() if isinstance(data, str) else data):
                return np.zeros((0, 0), np.uint32), (0, 0)
            chunks = [layer]
        boxes = [_box(chunk) for chunk in chunks]
        left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
        width = max(x + across for x, _, across, _ in boxes) - left
        height = max(y + down for _, y, _, down in boxes) - top
        if width * height > limits.MAP_CELLS:
            cause = f"the layer spans {width} by {height} tiles, past the limit of"
            raise layer.input_error(f"{cause} {limits.MAP_CELLS:,}", "Split it into several maps.")
        self._bytes_left -= GID_BYTES * max(width * height, sum(w * h for _, _, w, h in boxes))
        if self._bytes_left < 0:
            cause = f"the layers unpack to more than the limit of {limits.UNPACKED_BYTES >> 20} MiB"
            raise layer.input_error(cause, "Merge layers, or split the map.")
        gids = np.zeros((height, width), np.uint32)
        for chunk, (x, y, across, down) in zip(chunks, boxes, strict=True):
            part = _decoded(chunk, layer, across * down).reshape(down, across)
            gids[y - top : y - top + down, x - left : x - left + across] = part
        return gids, (left, top)


def _box(chunk: Node) -> tuple[int, int, int, int]:
    x, y = (chunk.integer(key, least=-_FARTHEST, bits=29) for key in "xy")
    return x, y, chunk.integer("width", None, 1), chunk.integer("height", None, 1)


def _decoded(chunk: Node, layer: Node, count: int) -> Gids:
    encoding = layer.text("encoding").lower() or "csv"
    if encoding not in _ENCODINGS:
        fix = suggestion(encoding, _ENCODINGS)
        raise layer.input_error(f"unknown encoding {quoted(encoding)}", fix)
    data = chunk.get("data")
    if isinstance(data, list):
        gids = _numbers(data, chunk)
    elif encoding == "csv":
        gids = _csv(chunk.text("data", None), chunk)
    else:
        raw = _unpacked(chunk, layer.text("compression").lower(), (count + 1) * GID_BYTES)
        if len(raw) % GID_BYTES:
            raise chunk.input_error("the tile data ends in the middle of a tile")
        gids = np.frombuffer(raw, "<u4")
    if gids.size != count:
        amount = "more" if gids.size > count else str(gids.size)
        name = quoted(layer.text("name"))
        raise chunk.input_error(f"layer {name} should have {count} tiles here, but has {amount}")
    return gids


def _csv(text: str, chunk: Node) -> Gids:
    # In slices, because a list of every number takes many times the room of the text.
    parts = [np.zeros(0, np.uint32)]
    start = 0
    while start < len(text):
        comma = text.find(",", start + _CSV_SLICE)
        end = len(text) if comma < 0 else comma
        words = text[start:end].replace(",", " ").split()
        try:
            parts.append(_numbers(list(map(int, words)), chunk))
        except ValueError:
            wrong = next((word for word in words if not word.isdecimal()), words[0])
            raise chunk.input_error(f"expected a tile number, not {quoted(wrong)}") from None
        start = end
    return np.concatenate(parts)


def _numbers(values: list[object], chunk: Node) -> Gids:
    if not set(map(type, values)) <= {int}:
        wrong = next(value for value in values if type(value) is not int)
        raise chunk.input_error(f"expected a tile number, not {quoted(wrong)}")
    try:
        return np.array(values, np.uint32)
    except OverflowError:
        raise chunk.input_error("a tile number is negative or does not fit 32 bits") from None


def _unpacked(chunk: Node, compression: str, most: int) -> bytes:
    try:
        packed = base64.b64decode("".join(chunk.text("data", None).split()), validate=True)
    except ValueError:
        raise chunk.input_error("the tile data is not valid base64") from None
    if not compression:
        return packed[:most]
    if compression not in _COMPRESSIONS:
        fix = suggestion(compression, _COMPRESSIONS)
        raise chunk.input_error(f"unknown compression {quoted(compression)}", fix)
    raw = _unzstd(packed, most) if compression == "zstd" else _inflated(packed, most)
    if raw is None:
        raise chunk.input_error(f"the tile data is damaged, or is not {compression}")
    return raw


def _inflated(packed: bytes, most: int) -> bytes | None:
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        raw = stream.decompress(packed, most)
    except zlib.error:
        return None
    return raw if stream.eof or len(raw) == most else None


def _unzstd(packed: bytes, most: int) -> bytes | None:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError:
        return None
