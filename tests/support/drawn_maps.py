"""Small Tiled maps and LDtk projects, written as their editors write them."""

import json
from xml.sax.saxutils import quoteattr

import numpy as np

TILE = 16
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


class Ref(int):
    """An object property of Tiled's."""


def tiled_properties(properties):
    return [
        {"name": name, "value": value}
        | {"type": "object" if isinstance(value, Ref) else _TYPES.get(type(value), "class")}
        for name, value in properties.items()
    ]


def thing(number, class_name="", at=(1.5, 1.5), properties=None, **more):
    """A point, unless it is given a width."""
    place = {
        "x": at[0] * TILE,
        "y": at[1] * TILE,
        "point": "width" not in more and "gid" not in more,
    }
    own = properties if isinstance(properties, list) else tiled_properties(properties or {})
    return {"id": number, "type": class_name, "properties": own, **place, **more}


def things(name, *objects):
    return {"type": "objectgroup", "name": name, "objects": list(objects)}


def tiles(name, drawn, **more):
    """In `drawn`, `/` starts a row, `.` is empty, `#` is tile 1, and a digit is that tile."""
    rows = drawn.replace("#", "1").replace(".", "0").split("/")
    size = {"width": len(rows[0]), "height": len(rows)}
    return {
        "type": "tilelayer",
        "name": name,
        **size,
        "data": list(map(int, "".join(rows))),
        **more,
    }


def write_tiled(path, *layers, size=(8, 8), **more):
    tileset = {"firstgid": 1, "name": "t", "tilewidth": TILE, "tileheight": TILE, "tilecount": 9}
    head = {
        "orientation": "orthogonal",
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilesets": [tileset],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps(head | {"width": size[0], "height": size[1], "layers": layers} | more)
    )
    return path


def as_xml_properties(members):
    """Tiled's JSON properties, as a .tmx has them."""

    def one(name, value, kind=None):
        if isinstance(value, dict):
            inner = "".join(one(*item) for item in value.items())
            return (
                f'<property name="{name}" type="class"><properties>{inner}</properties></property>'
            )
        text = str(value).lower() if isinstance(value, bool) else str(value)
        kind = kind or _TYPES[type(value)]
        return f'<property name="{name}" type="{kind}" value={quoteattr(text)}/>'

    rows = (one(it["name"], it["value"], it["type"]) for it in members)
    return f"<properties>{''.join(rows)}</properties>"


def ref(iid, level="A"):
    return {"entityIid": iid, "levelIid": f"{level}-iid"}


def cell(x, y):
    return {"cx": x, "cy": y}


def _field(name, value):
    """A tuple gives the type and then the value, and then how the editor draws it."""
    kind, value, *mode = value if isinstance(value, tuple) else (None, value)
    item = value[0] if isinstance(value, list) and value else value
    if kind is None:
        kind = {bool: "Bool", int: "Int", float: "Float"}.get(type(item), "String")
        kind = ("Point" if "cx" in item else "EntityRef") if isinstance(item, dict) else kind
        kind = f"Array<{kind}>" if isinstance(value, list) else kind
    uid = {"PointPath": 901, "PointPathLoop": 902}[mode[0]] if mode else 900
    return {"__identifier": name, "__type": kind, "__value": value, "defUid": uid}


def entity(identifier, px, iid=None, size=(16, 16), pivot=(0.5, 0.5), tags=(), **fields):
    return {
        "__identifier": identifier,
        "iid": iid or f"{identifier}{px[0]}-{px[1]}",
        "px": list(px),
        "__pivot": list(pivot),
        "__tags": list(tags),
        "width": size[0],
        "height": size[1],
        "defUid": 800,
        "fieldInstances": [_field(*item) for item in fields.items()],
    }


def _layer(name, kind, grid, offset, **more):
    offsets = {"__pxTotalOffsetX": offset[0], "__pxTotalOffsetY": offset[1]}
    return {"__identifier": name, "__type": kind, "__gridSize": grid, **offsets, **more}


def entities(*instances, grid=TILE, offset=(0, 0)):
    return _layer("Entities", "Entities", grid, offset, entityInstances=list(instances))


def int_grid(drawn, names=("wall",), name="Ground", grid=TILE, offset=(0, 0)):
    drawing = tiles(name, drawn)
    size = {"__cWid": drawing["width"], "__cHei": drawing["height"]}
    return _layer(name, "IntGrid", grid, offset, **size, intGridCsv=drawing["data"], names=names)


def tile_layer(name, placed, kind="Tiles", size=(8, 8)):
    """`placed` holds each tile's pixel, its id, and optionally its flips and its alpha."""
    listed = [dict(zip(("px", "t", "f", "a"), each, strict=False)) for each in placed]
    key = "gridTiles" if kind == "Tiles" else "autoLayerTiles"
    more = {key: listed, "__cWid": size[0], "__cHei": size[1], "__tilesetDefUid": 700}
    return _layer(name, kind, TILE, (0, 0), **more)


def level(name, *layers, at=(0, 0), size=(8, 8), depth=0):
    """The layers are from the top down. `at` and `size` are in tiles."""
    place = {"worldX": at[0] * TILE, "worldY": at[1] * TILE, "worldDepth": depth}
    extent = {"pxWid": size[0] * TILE, "pxHei": size[1] * TILE}
    return {
        "identifier": name,
        "iid": f"{name}-iid",
        **place,
        **extent,
        "layerInstances": list(layers),
    }


def project(*levels, layout="Free", worlds=None, tags=None):
    """`worlds` maps each world's name to its levels, and `tags` an enum's values to tile ids."""
    defined = {}
    for each in (*levels, *(it for group in (worlds or {}).values() for it in group)):
        for layer in each["layerInstances"]:
            names = enumerate(layer.get("names", ()), 1)
            values = [{"value": value, "identifier": name} for value, name in names]
            own = {"identifier": layer["__identifier"], "gridSize": layer["__gridSize"]}
            own |= {"uid": len(defined) + 1, "intGridValues": values}
            layer["layerDefUid"] = defined.setdefault(own["identifier"], own)["uid"]
    modes = {900: "ValueOnly", 901: "PointPath", 902: "PointPathLoop"}
    fields = [{"uid": uid, "editorDisplayMode": mode} for uid, mode in modes.items()]
    tileset = {"uid": 700, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": TILE}
    tileset |= {"__cWid": 2, "__cHei": 2, "pxWid": 2 * TILE, "pxHei": 2 * TILE}
    tileset["enumTags"] = [
        {"enumValueId": tag, "tileIds": ids} for tag, ids in (tags or {}).items()
    ]
    return {
        "jsonVersion": "1.5.3",
        "defaultGridSize": TILE,
        "worldLayout": None if worlds else layout,
        "defs": {
            "layers": list(defined.values()),
            "entities": [{"uid": 800, "fieldDefs": fields}],
            "tilesets": [tileset],
        },
        "levels": list(levels),
        "worlds": [
            {"identifier": name, "iid": name, "worldLayout": layout, "levels": group}
            for name, group in (worlds or {}).items()
        ],
    }


def write_ldtk(folder, *levels, rules=None, **options):
    """Returns the project, or with `rules`, a level file in which they follow `[ldtk]`."""
    path = folder / "game.ldtk"
    path.write_text(json.dumps(project(*levels, **options), indent=1))
    if rules is None:
        return path
    (folder / "game.toml").write_text(f'[ldtk]\nfile = "game.ldtk"\n{rules}')
    return folder / "game.toml"


def ground_of(world, size, per_tile=1):
    """The first letter of each place's kind of ground, with `.` for floor and `#` for wall."""
    xs, ys = ((np.arange(side * per_tile) + 0.5) / per_tile for side in size)
    kinds = [[world.terrain_at((x, y))[0] for x in xs] for y in ys]
    return "/".join(
        "".join({"floor": ".", "wall": "#"}.get(it, it[0]) for it in row) for row in kinds
    )
