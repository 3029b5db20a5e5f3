"""Readers that turn files into levels. No game's or tool's quirks go past this package."""

from pathlib import Path

from overworld.core.errors import input_error
from overworld.core.files import read_bytes
from overworld.level.draft import Draft

_TILED = (".tmx", ".tmj", ".json")
_FIRST_LINE_BYTES = 8192
_FEWEST_ENTITY_FIELDS = 100


def read_draft(path: Path) -> Draft:
    """Read any level file, by its extension. Each reader is imported only when it is needed."""
    suffix = path.suffix.lower()
    if suffix == ".toml":
        from overworld.formats import native

        return native.read(path)
    if suffix in _TILED:
        from overworld.formats import tiled

        return tiled.read(path)
    if suffix == ".map":
        from overworld.formats import movingai

        return movingai.read(path)
    if is_entity_file(path):
        from overworld.formats import entitydata

        return entitydata.read(path)
    fix = "Give a .toml level, a Tiled map (.tmx, .tmj, .json), entity data (.bytes) or a .map."
    raise input_error("this is not a kind of level that overworld reads", fix, file=path)


def is_entity_file(path: Path) -> bool:
    """Asset extractors give entity data all sorts of extensions."""
    suffix = path.suffix.lower()
    return suffix not in (".toml", ".map", *_TILED) and (
        suffix == ".bytes"
        or read_bytes(path)[:_FIRST_LINE_BYTES].count(b"}") > _FEWEST_ENTITY_FIELDS
    )
