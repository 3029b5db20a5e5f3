"""A level's top-level keys, for type checkers. `Settings` declares and documents them."""

from typing import Any, TypedDict


class LevelKeys(TypedDict, total=False):
    """Values are `Any` where a level may write them in several ways."""

    format: int
    tile_size: float
    y_up: bool
    map: str | None
    first_column: int
    legend: Any
    size: Any
    cells_per_tile: int | None
    include: Any
    clock: Any
    vars: Any
    item_names: Any
    elsewhere: Any
    states: Any
    hits: Any
    light: Any
    sound: str
    tiled: Any
    ldtk: Any
    levels: Any
    walls: Any
    terrain: Any
    tile: Any
    activation: str
    camera: Any
    interact: str
    dialogue_pauses: bool
    existence: str
    area: str | int
    water_level: float
    flags: Any
    player: Any
    kinds: Any
    entity: Any
    scripts: Any
    kept: Any
