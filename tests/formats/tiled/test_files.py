"""Parsing: real maps against Tiled's own export and another parser, and files that are wrong."""

import base64
import gzip
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
import pytiled_parser
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from overworld.core import limits
from overworld.core.errors import OverworldError
from overworld.formats import tiled
from overworld.formats.tilemap.model import FLIPPED_X, TILE_BITS, Reference

from support import DATA, real_file

KEY = DATA / "tiled" / "expected.json"
EXPECTED = json.loads(KEY.read_text())["maps"] if KEY.exists() else {}
USABLE = [n for n, m in EXPECTED.items() if m["orientation"] in ("orthogonal", "isometric")]
HEAD = '<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"'


def real(name):
    return tiled.parse(real_file(f"tiled/{name}"))


def written(tmp_path, body, head=HEAD):
    path = tmp_path / "map.tmx"
    path.write_text(f"{head}>\n{body}</map>")
    return path


def layer(data, attributes, side=2):
    size = f'width="{side}" height="{side}"'
    return f'<layer name="a" {size}><data {attributes}>{data}</data></layer>'


def packed(data, compression, side=2):
    text = base64.b64encode(data).decode()
    return layer(text, f'encoding="base64" compression="{compression}"', side)


@pytest.mark.parametrize("name", USABLE)
def test_agrees_with_tileds_export(name):
    found, want = real(name), EXPECTED[name]
    assert found.isometric == (want["orientation"] == "isometric")
    assert found.infinite == want["infinite"]
    assert found.size == (want["width"], want["height"])
    assert found.tile_size == (want["tilewidth"], want["tileheight"])
    assert [
        {
            "path": list(tiles.path),
            "non_empty": np.count_nonzero(tiles.gids),
            "flipped": np.count_nonzero(tiles.gids > TILE_BITS),
            "offset": list(tiles.offset),
            **({"bounds": list(tiles.bounds())} if found.infinite else {}),
        }
        for tiles in found.tile_layers
    ] == want["tile_layers"]
    assert [
        {
            "id": thing.id,
            "name": thing.name,
            "class": thing.class_name,
            "x": pytest.approx(thing.position[0]),
            "y": pytest.approx(thing.position[1]),
            "shape": thing.shape,
            "layer": list(group.path),
            "layer_offset": list(group.offset),
        }
        for group, thing in found.objects
    ] == want["objects"]


@pytest.mark.parametrize("name", sorted(set(EXPECTED) - set(USABLE)))
def test_other_orientations_are_refused_by_name(name):
    with pytest.raises(OverworldError, match=f"{EXPECTED[name]['orientation']} maps are not"):
        real(name)


def leaves(layers):
    for item in layers:
        is_group = isinstance(item, pytiled_parser.LayerGroup)
        yield from leaves(item.layers) if is_group else [item]


# That parser cannot load list properties, and needs a further package for zstd.
@pytest.mark.parametrize("name", [n for n in USABLE if "_list_" not in n and "zstandard" not in n])
def test_agrees_with_pytiled_parser(name):
    ours, theirs = real(name), pytiled_parser.parse_map(real_file(f"tiled/{name}"))
    others = {item.name: item for item in leaves(theirs.layers)}
    assert {item.path[-1] for item in ours.layers} == set(others)
    for tiles in ours.tile_layers:
        other = others[tiles.path[-1]]
        for chunk in other.chunks or ():
            x, y = (int(chunk.coordinates[axis]) - tiles.origin[axis] for axis in (0, 1))
            part = tiles.gids[y : y + int(chunk.size.height), x : x + int(chunk.size.width)]
            assert part.tolist() == chunk.data
        assert other.chunks or tiles.gids.tolist() == other.data
    for group, thing in ours.objects:
        other = next(o for o in others[group.path[-1]].tiled_objects if o.id == thing.id)
        assert thing.size == pytest.approx(tuple(other.size))
        assert thing.rotation == pytest.approx(other.rotation)
        assert list(thing.points) == [tuple(point) for point in getattr(other, "points", ())]
    assert [(t.first_gid, t.name, t.tile_count, t.columns) for t in ours.tilesets] == [
        (first, t.name, t.tile_count, t.columns) for first, t in sorted(theirs.tilesets.items())
    ]


def test_the_zstd_map_equals_its_gzip_twin():
    zstd, twin = (real(f"rs-tiled/tiled_base64_{name}.tmx") for name in ("zstandard", "gzip"))
    assert np.array_equal(zstd.tile_layers[0].gids, twin.tile_layers[0].gids)


def test_a_templates_tile_is_renumbered_for_the_map():
    found = real("dottiled/vinhui-firstgid-problem-map/vinhui-firstgid-problem-map.tmx")
    crate = next(thing for _, thing in found.objects if "Health" in thing.properties)
    assert crate.gid & TILE_BITS == 41 + 13 - 1
    assert found.tile_of(crate.gid).image.path.name == "crateWood.png"


def test_class_and_list_properties():
    deep = real("dottiled/map-with-deep-props/map-with-deep-props.tmx").properties
    inner = {"boolinclass": True, "floatinclass": 13.37}
    assert deep["customouterclasspropset"] == {"customclasspropinclass": inner}
    typed = real("dottiled/map-with-custom-type-props/map-with-custom-type-props.tmj").properties
    assert typed["customclassprop"] == {**inner, "stringinclass": "This is a set string"}
    _, thing = real("rs-tiled/tiled_object_nested_list_property.tmx").objects[0]
    assert thing.properties["list property"] == [
        *(Reference(4), Reference(3), True, [False, True, [False, True]]),
        *([{"list": [{"member_1": "test", "member_2": 10}]}], 7),
    ]


def test_keeps_what_drawing_needs():
    shifted = real("flame/test_shifted.tmx")
    assert shifted.tilesets[0].image.size == (128, 1024)
    assert shifted.tile_layers[2].opacity == 0.68
    assert shifted.tile_layers[2].gids[3, 2] == FLIPPED_X | 4
    layers = {item.path[-1]: item for item in real("tiled/sticker-knight/map/sandbox.tmx").layers}
    assert not layers["bounds"].visible
    assert layers["parallax clouds"].parallax == (0.5, 0.5)


def test_json_objects_know_their_lines():
    path = real_file("tiled/dottiled/map-with-many-layers/map-with-many-layers.tmj")
    lines = path.read_text().splitlines()
    for _, thing in tiled.parse(path).objects:
        assert lines[thing.line - 1].strip() == "{"
        following = (line.strip() for line in lines[thing.line :])
        assert next(line for line in following if line.startswith('"id"')) == f'"id":{thing.id},'


GIDS = [1, 0, FLIPPED_X | 7, 300]
RAW = struct.pack("<4I", *GIDS)


@pytest.mark.parametrize(
    "body",
    [
        layer("\n1,0,\n2147483655,300\n", 'encoding="csv"'),
        layer('<tile gid="1"/><tile/><tile gid="2147483655"/><tile gid="300"/>', ""),
        packed(RAW, ""),
        packed(zlib.compress(RAW), "zlib"),
        packed(gzip.compress(RAW), "gzip"),
        packed(zstandard.compress(RAW), "zstd"),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding(tmp_path, body):
    assert tiled.parse(written(tmp_path, body)).tile_layers[0].gids.ravel().tolist() == GIDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    text = f'\r\n<?xml version="1.0" encoding="UTF-8"?>\r\n{HEAD}><objectgroup name="é"/></map>'
    (tmp_path / "map.tmx").write_bytes(text.encode(encoding))
    found = tiled.parse(tmp_path / "map.tmx").layers[0]
    assert (found.path, found.line) == (("é",), 3)


FAR_APART = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 99999))
BLANK = bytes(4 * 4096 * 4096)
WRONG = {
    "should have 4 tiles here, but has 3": layer("1,2,3", 'encoding="csv"'),
    "expected a tile number, not 'x'": layer("1,2,x,4", 'encoding="csv"'),
    "does not fit 32 bits": layer("1,2,-3,4", 'encoding="csv"'),
    "not valid base64": layer("!!", 'encoding="base64"'),
    "damaged": packed(zlib.compress(RAW)[:-6], "zlib"),
    "Did you mean 'zlib'": packed(RAW, "zlb"),
    "but has more": packed(zlib.compress(BLANK[: 1 << 20]), "zlib"),
    "has more": packed(zstandard.compress(BLANK), "zstd"),
    "past the limit": layer(FAR_APART, 'encoding="csv"'),
    "unpack to more": packed(zstandard.compress(BLANK), "zstd", 4096) * 5,
    "nested deeper": "<group>" * (limits.NESTING + 1) + "</group>" * (limits.NESTING + 1),
    "deeper than": "<group>" * 100_000,
    "cannot use the tileset 'gone.tsx': no such file": '<tileset firstgid="1" source="gone.tsx"/>',
    "not a Tiled tileset, but a 'map'": '<tileset firstgid="1" source="map.tmx"/>',
    "x: the number is out of range": '<objectgroup><object x="1e300"/></objectgroup>',
    "map.tmx:2: this is not valid XML": "<layer>",
}


@pytest.mark.parametrize("cause", WRONG)
def test_wrong_maps_are_refused(tmp_path, cause):
    with pytest.raises(OverworldError, match=cause):
        tiled.parse(written(tmp_path, WRONG[cause]))


def test_a_doctype_is_refused(tmp_path):
    with pytest.raises(OverworldError, match="DOCTYPE"):
        tiled.parse(written(tmp_path, "&a;", f'<!DOCTYPE map [<!ENTITY a "b">]>{HEAD}'))


def test_a_loop_of_templates_is_refused(tmp_path):
    (tmp_path / "a.tx").write_text('<template><object template="./a.tx"/></template>')
    with pytest.raises(OverworldError, match="loop"):
        tiled.parse(written(tmp_path, '<objectgroup><object template="a.tx"/></objectgroup>'))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"a": 1,}', '{"a":' + "[" * 200_000, '{"a'])
def test_json_that_is_no_map(tmp_path, text):
    (tmp_path / "map.json").write_text(text)
    with pytest.raises(OverworldError, match=r"map\.json"):
        tiled.parse(tmp_path / "map.json")


def spots(value):
    """Every (container, key) in a JSON document."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from spots(value[key])


@given(st.data())
def test_a_damaged_value_is_read_or_refused(tmp_path, data):
    thing = {"id": 1, "type": "npc", "x": 4, "y": 4, "rotation": 5}
    thing["polygon"] = [{"x": 0, "y": 0}, {"x": 9, "y": 1}, {"x": 2, "y": 9}]
    thing["properties"] = [{"name": "mind", "type": "class", "value": {"sight": 3}}]
    tile = {"id": 0, "objectgroup": {"objects": [{"x": 1, "y": 1, "width": 3, "height": 3}]}}
    document = {
        "orientation": "isometric",
        "width": 2,
        "height": 2,
        "tilewidth": 8,
        "tileheight": 4,
        "infinite": False,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": [tile]}],
        "layers": [
            {"type": "tilelayer", "name": "walls", "width": 2, "height": 2, "data": [0, 1, 2, 0]},
            {"type": "objectgroup", "name": "walls", "objects": [thing, {"gid": 1, "width": 4}]},
        ],
    }
    container, key = data.draw(st.sampled_from(list(spots(document))))
    container[key] = data.draw(st.sampled_from([None, True, 0, -1, 1e9, 1e-300, "x", [], {}, [{}]]))
    (tmp_path / "map.tmj").write_text(json.dumps(document))
    try:
        assert tiled.read(tmp_path / "map.tmj").terrain.cells.size
    except OverworldError as error:
        assert "map.tmj" in str(error)


def test_needs_neither_the_kernels_nor_zstandard():
    unwanted = {"overworld.kernels", "zstandard"}
    code = f"import sys, overworld.formats.tiled; print({unwanted} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_null_position_is_not_taken_for_zero(tmp_path):
    sizes = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 8)
    layers = [{"type": "objectgroup", "objects": [{"x": None, "y": 4}]}]
    text = json.dumps({"orientation": "orthogonal", **sizes, "layers": layers})
    (tmp_path / "map.tmj").write_text(text)
    with pytest.raises(OverworldError, match="x: expected a number"):
        tiled.parse(tmp_path / "map.tmj")
