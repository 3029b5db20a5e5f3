"""Damaged files for every reader.

From tests/, `python -m support.fuzzing --seconds 600` runs each reader that long.
"""

import argparse
import base64
import gzip
import json
import random
import re
import struct
import tempfile
import time
import tomllib
import traceback
import warnings
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import overworld as ow
from overworld.checks import check
from overworld.compare import think_diff, think_merge
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, STEPS
from overworld.core.schema.definition import table_of
from overworld.formats.entitydata.vocabulary import OBJECT_TYPES
from overworld.formats.thinkparam import Assumptions
from overworld.formats.thinkparam.name_lists import read_names
from overworld.level.settings import Settings
from overworld.minds.mind import Mind

from support import DATA, SAMPLES, drawn_maps, run
from support.entitydata_lines import line, object_line
from support.think_rows import bnd4, dcx, sekiro_param, sekiro_row

NUMBERS = [
    "0",
    "-1",
    "1",
    "2",
    "3",
    "33",
    "0.5",
    "-0",
    "1e-300",
    "1e9",
    "-1e9",
    "1e308",
    "nan",
    "inf",
    "2147483647",
    "4294967296",
    "1,5",
]
WORDS = ["", " ", "\0", "²", "٣", "\U0001f600", "player", "..", "9" * 5000, "true", "--1", "a.b"]
VALUES = [
    *WORDS,
    *(None, True, False, 0, -1, 1, 2, 7, 0.5, 1e-300, 1e9, -1e9, 1e308, 2**31, 2**63, 10**400),
    *([], {}, [[]], [{}], [1], [0, 0], [1e9, -1e9], [1, 2, 3, 4], ["a", "b"], [[2, 2], [9, 3]]),
    *({"on": "plate"}, {"type": 1}, {"not": {}}, {"at": [3, 3]}, {"kind": "hen"}, "wander", "hen"),
]
TOKEN = re.compile(r"-?\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)

TILES = base64.b64encode(zlib.compress(bytes([1, 0, 0, 0] * 4 + [0] * 32))).decode()
TMX = f"""<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<tile id="1"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile></tileset>
<group offsetx="0"><layer name="walls" width="4" height="3">
<data encoding="base64" compression="zlib">{TILES}</data></layer></group>
<layer name="more" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,2,0,0,0,0</data></layer>
<objectgroup name="things"><object id="1" name="player" x="8" y="24"><point/></object>
<object id="2" type="enemy" x="24" y="24" rotation="0"><polyline points="0,0 16,16"/><properties>
<property name="mind.sight" type="float" value="3"/><property name="near" value="flee"/>
</properties></object><object id="3" type="door" x="32" y="32" width="16" height="16" gid="2">
<properties><property name="open_when" type="object" value="2"/></properties></object>
<object id="4" type="wall" x="0" y="40"><polygon points="0,0 9,0 4,7"/></object></objectgroup></map>
"""
TMJ = """{"orientation": "orthogonal", "infinite": true, "width": 2, "height": 2, "tilewidth": 8,
"tileheight": 8, "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0,
"objectgroup": {"objects": [{"x": 0, "y": 0, "width": 4, "height": 4, "ellipse": true}]}}]}],
"layers": [{"type": "tilelayer", "name": "walls", "offsetx": 0,
"chunks": [{"x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 0]}]},
{"type": "objectgroup", "name": "o", "objects": [{"id": 1, "type": "npc", "x": -4, "y": 12,
"rotation": 0, "polygon": [{"x": 0, "y": 0}, {"x": -8, "y": 0}], "properties": [
{"name": "mind", "type": "class", "value": {"sight": 2}}, {"name": "talk", "value": "Hi"},
{"name": "route", "type": "object", "value": 1}]},
{"id": 2, "type": "exit", "x": 0, "y": 0, "width": 8, "height": 8,
"properties": [{"name": "to", "type": "file", "value": "case.tmj"}]}]}]}
"""
THINK_CSV = """ID,Name,eye_dist,eye_angY,nearDist,backhomeDist,goalAction_ToFind,bMoveOnHearSound,
1,Guard,20,120,1.5,65,2,1
2,"Dog, old",5,90,2,10,3,0
"""
THINK_NAMES = "0 For testing\n250000 Hollow (big)\n", "ID#Name\n1#Rat\n", '1;"Dog; old";\n2;Rat;\n'
NAME_LIST = ".names"
THINK_XML = """<param><type>NPC_THINK_PARAM_ST</type><fields>
<field name="eye_dist" defaultValue="3"/><field name="logicId"/></fields>
<rows><row id="1" name="Guard" eye_dist="20" logicId="7"/>
<row id="2" paramdexName="Rat"><field name="logicId">5</field></row>
<row id="3">4,5</row></rows></param>
"""


def mangled_text(text, rng):
    """A few words, numbers or marks replaced, dropped or repeated."""
    tokens = TOKEN.findall(text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(tokens))
        if rng.random() < 0.7:
            at = next((n for n in range(at, len(tokens)) if tokens[n][-1:].isalnum()), at)
        like = NUMBERS if tokens[at][-1:].isdigit() and rng.random() < 0.8 else tokens
        stretch = "".join(tokens[at : at + rng.randrange(40)])
        options = [rng.choice(like), rng.choice(WORDS), "", stretch + tokens[at]]
        tokens[at] = rng.choices(options, [7, 1, 1, 1])[0]
    return "".join(tokens)


def mangled_bytes(data, rng):
    """Mostly near the start, where the sizes and offsets are."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(min(len(data), rng.choice([64, 256, len(data)])))
        patch = rng.choice([rng.randbytes(1), b"\0" * 4, b"\xff" * 4, b"\x7f\xff\xff\xff", b"\1"])
        data[at : at + len(patch)] = patch
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)


def mangled_tree(tree, rng):
    """Still well formed, but with a value somewhere changed or gone."""
    node = tree
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.9):
            break
        node = node[key]
    if rng.random() < 0.15:
        del node[key]
    else:
        alike = [value for value in VALUES if type(value) is type(node[key])]
        node[key] = rng.choice(alike if alike and rng.random() < 0.6 else VALUES)
    return tree


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return "1979-05-27" if value is None else json.dumps(value, ensure_ascii=False)


def odd_option(cls, rng):
    return {rng.choice(table_of(cls).fields).key: rng.choice(VALUES)}


def is_built_in(cls):
    return cls.__module__.startswith("overworld.") and ".examples." not in cls.__module__


def odd_table(registry, rng):
    # Only the built-ins, whatever else has been registered in this process.
    own = (name for name, cls in registry.types.items() if is_built_in(cls))
    name = rng.choice(sorted(own))
    return {"type": name, **odd_option(registry.types[name], rng)}


@cache
def real_files(*patterns):
    return sorted(path for pattern in patterns for path in DATA.glob(pattern))


@cache
def real_text(path):
    """With its tilesets and templates named by their whole paths."""
    return re.sub(
        r'((?:source|template)"?\s*[=:]\s*")',
        rf"\1{path.parent.as_posix()}/",
        path.read_text("utf-8"),
    )


def sample(own, rng, *patterns):
    paths = real_files(*patterns)
    return real_text(rng.choice(paths)) if paths and rng.random() < 0.3 else own


def native(rng):
    text = rng.choice(sorted(SAMPLES.glob("*.toml"))).read_text("utf-8")
    if rng.random() < 0.3:
        return ".toml", mangled_text(text, rng)
    tables = tomllib.loads(text)
    npc = {"type": "npc", "at": [2.5, 1.5]}
    match rng.randrange(7):
        case 0:
            tables |= odd_option(Settings, rng)
        case 1:
            tables["entity"].append(npc | odd_table(ENTITY_TYPES, rng))
        case 2:
            tables["entity"].append(npc | {"behavior": odd_table(BEHAVIORS, rng)})
        case 3:
            tables["entity"].append(npc | {"mind": odd_option(Mind, rng)})
        case 4:
            tables["scripts"]["odd"] = [{rng.choice(sorted(STEPS.types)): rng.choice(VALUES)}]
        case _:
            mangled_tree(tables, rng)
    return ".toml", "\n".join(f"{key} = {as_toml(value)}" for key, value in tables.items())


def tiled_xml(rng):
    return ".tmx", mangled_text(sample(TMX, rng, "tiled/**/*.tmx"), rng)


def tiled_json(rng):
    text = sample(TMJ, rng, "tiled/**/*.tmj", "tiled/**/maps/*.json")
    return ".tmj", damaged_json(text, rng)


@cache
def ldtk_text():
    maps = drawn_maps
    fields = {"patrol": [maps.cell(1, 2)], "speed": 2.0, "health": 3, "type": "Bat"}
    first = maps.entities(
        maps.entity("Player", (24, 24)),
        maps.entity("Enemy", (40, 24), **fields),
        maps.entity("Switch", (8, 8), "lever", targets=[maps.ref("door", "B")]),
        maps.entity("Exit", (40, 40), to=maps.ref("door", "B")),
    )
    second = maps.entities(maps.entity("Door", (8, 8), "door", open_when=maps.ref("lever")))
    ground = maps.int_grid("#2./...", ("wall", "water"), grid=8, offset=(4, 0))
    art = maps.tile_layer("Art", [((0, 0), 1, 2, 0.5)], size=(3, 3))
    levels = maps.level("A", first, ground, art, size=(3, 3)), maps.level("B", second, at=(3, 0))
    return json.dumps(maps.project(*levels, tags={"Solid": [1]}))


def damaged_json(text, rng):
    if rng.random() < 0.3:
        return mangled_text(text, rng)
    return json.dumps(mangled_tree(json.loads(text), rng))


def ldtk(rng):
    paths = real_files("ldtk/T*.ldtk", "ldtk/E*.ldtk")
    is_real = paths and rng.random() < 0.01
    return ".ldtk", damaged_json(rng.choice(paths).read_text() if is_real else ldtk_text(), rng)


def map_rules(rng):
    """A level that names a Tiled world or an LDtk project, with one of their files damaged."""
    member = {"name": "mind", "type": "class", "propertyType": "Eyes", "value": {"sight": 2}}
    classes = [
        {"name": "enemy", "type": "class", "members": [member]},
        {
            "name": "Eyes",
            "type": "class",
            "members": [{"name": "leash", "type": "int", "value": 3}],
        },
    ]
    pattern = {"regexp": r"m(\d)_(\d)\.tmx", "multiplierX": 64, "multiplierY": 48}
    world = {"maps": [{"fileName": "a.tmx", "x": -64, "y": 0}], "patterns": [pattern]}
    beside = {
        "land.world": json.dumps(world),
        "game.tiled-project": json.dumps({"propertyTypes": classes}),
        "game.ldtk": ldtk_text(),
    }
    rules = {"file": "game.ldtk", "reverse": {"targets": "open_when"}, "scale": {"speed": "pixels"}}
    rules |= {"rename": {"Enemy:health": "behavior.wander.within"}, "kinds": {"Bat": "npc"}}
    tables = {"ldtk": rules, "levels": {"B": {"light": 0.5, "entity": []}}}
    damaged = rng.choice([*beside, None])
    if damaged is None:
        mangled_tree(tables, rng)
    else:
        beside[damaged] = damaged_json(beside[damaged], rng)
        tables = tables if damaged == "game.ldtk" else {"format": 2, "tiled": "land.world"}
    text = "\n".join(f"{key} = {as_toml(value)}" for key, value in tables.items())
    return ".toml", text, beside | dict.fromkeys(["a.tmx", "m0_0.tmx"], TMX)


def entity_data(rng):
    def number():
        return rng.choice([-2, -1, 0, 0, 1, 1, 2, 3, 5, 2**31 - 1, -(2**31)])

    def arrays():
        vectors = [(number(), number(), number()) for _ in range(rng.randrange(4))]
        data = [number() for _ in range(rng.randrange(8))]
        return {"data": data, "vectors": vectors, "dialogues": vectors[::-1], "battle": data[:2]}

    character = {0: rng.choice(["NPC", "Enemy"]), **{n: rng.randrange(37) for n in (2, 3, 4)}}
    odd = {rng.randrange(196): rng.choice(NUMBERS)}
    text = (
        f"{line(character, **arrays())}\n{object_line(rng.choice(OBJECT_TYPES), odd, **arrays())}\n"
    )
    return ".bytes", mangled_text(text, rng) if rng.random() < 0.3 else text


def moving_ai(rng):
    return ".map", mangled_text("type octile\nheight 3\nwidth 4\nmap\n@@T@\n.GW.\nO..S\n", rng)


def sekiro_file(rng):
    """Also under a backup's name, which leaves only its content to go by."""
    table = sekiro_param(*[(id, "武士", sekiro_row()) for id in range(rng.choice([1, 2, 3]))])
    files = {"A.param": b"before", "NpcThinkParam.param": table, "Z.param": b"after"}
    damaged = mangled_bytes(rng.choice([table, bnd4(files)]), rng)
    return rng.choice([".dcx", ".bak"]), rng.choice([damaged, dcx(damaged)])


def think_binary(rng):
    """A table of two rows, bare or in an archive. The damage is done before it is compressed."""
    rows = b"".join(struct.pack("<iII", n, 72 + 112 * n, 296) for n in range(2))
    head = struct.pack("<IHHHH32s4B", 296, 72, 1, 1, 2, b"NPC_THINK_PARAM_ST", 0, 2, 0, 0)
    data = head + rows + bytes(224) + b"guard\0"
    if rng.random() < 0.05 and (paths := real_files("think/**/*.param", "think/**/*.dcx")):
        return ".param", mangled_bytes(rng.choice(paths).read_bytes(), rng)
    if rng.random() < 0.4:
        return sekiro_file(rng)
    if rng.random() < 0.5:
        return ".param", mangled_bytes(data, rng)
    entry = struct.pack("<B3x5I", 0x40, len(data), 80, 0, 56, len(data))
    binder = struct.pack("<12sB3xII8x", b"BND3", 0x74, 1, 80) + entry
    data = mangled_bytes(binder + b"NpcThinkParam.param".ljust(24, b"\0") + data, rng)
    packed = zlib.compress(data)
    sizes = struct.pack(">4s20x4sII4s4s", b"DCX", b"DCS", len(data), len(packed), b"DCP", b"DFLT")
    archive = sizes.ljust(76, b"\0") + packed
    return ".dcx", rng.choice([data, archive, mangled_bytes(archive, rng)])


def think_text(rng):
    if rng.random() < 0.2:
        return ".xml", mangled_text(THINK_XML, rng)
    if rng.random() < 0.2:
        return NAME_LIST, mangled_text(rng.choice(THINK_NAMES), rng)
    head = sample(THINK_CSV, rng, "think/**/*.csv").splitlines()[:3]
    return ".csv", mangled_text("\n".join(head), rng)


@cache
def saved_world():
    world = ow.load(SAMPLES / "fair.toml")
    world.spawn("stray", type="npc", at=(3.5, 1.5), behavior="wander")
    saves = []
    for move in ((0, 1), (0, 0), (1, 0)):
        run(world, 15, move=move)
        world.step(interact=True)
        saves.append(gzip.decompress(world.snapshot()))
    return world, saves


def save(rng):
    text = rng.choice(saved_world()[1])
    if rng.random() < 0.05:
        return ".save", mangled_bytes(gzip.compress(text, mtime=0), rng)
    if rng.random() < 0.3:
        return ".save", gzip.compress(mangled_text(text.decode(), rng).encode(), 1)
    return ".save", gzip.compress(json.dumps(mangled_tree(json.loads(text), rng)).encode(), 1)


READERS = (
    native,
    tiled_xml,
    tiled_json,
    ldtk,
    map_rules,
    entity_data,
    moving_ai,
    think_binary,
    think_text,
    save,
)
MAKERS = {maker.__name__: maker for maker in READERS}


def compare_tables(path):
    """The damaged file as a mod of a sound archive, and as the base of one."""
    sound = path.with_name("sound.dcx")
    table = sekiro_param((0, "", sekiro_row(5)), (7, "", sekiro_row()))
    sound.write_bytes(dcx(bnd4({"A.param": b"a", "NpcThinkParam.param": table, "Z.param": b"z"})))
    for pair in ((sound, path), (path, sound)):
        with suppress(ow.OverworldError):
            a, b = think_diff.read_both(*pair)
            list(think_diff.items(a, b, Assumptions()))
            think_diff.patch(a, b)
            think_merge.merge(a, pair, sound, "b")


def try_case(name, seed, folder):
    """Whether the damaged file was accepted. Any exception that comes out is a defect."""
    suffix, content, *beside = MAKERS[name](random.Random(seed))
    for files in beside:
        for file_name, text in files.items():
            (folder / file_name).write_bytes(text.encode())
    path = folder / f"case{suffix}"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if suffix == NAME_LIST:
        try:
            return bool(read_names(path))
        except ow.OverworldError:
            return False
    if name == "think_binary":
        compare_tables(path)
    if name != "save":
        return all(finding.severity != "error" for finding in check([path]).findings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ow.OverworldWarning)
        try:
            saved_world()[0].restore(path)
        except ow.OverworldError:
            return False
    return True


def fuzz(name, seeds, seconds, folder, known):
    """Prints each new defect and each slow case, with its seed, and then a tally."""
    began, cases, accepted, defects = time.process_time(), 0, 0, 0
    while (start := time.process_time()) - began < seconds:
        seed, cases = next(seeds), cases + 1
        try:
            accepted += try_case(name, seed, folder)
        except Exception as error:
            defects += 1
            frames = traceback.extract_tb(error.__traceback__)[-3:]
            place = " ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
            if place not in known:
                known.add(place)
                print(f"defect {name} {seed} {place} {error!r:.150}", flush=True)
        if (spent := time.process_time() - start) > 2:
            print(f"slow {name} {seed} {spent:.1f}", flush=True)
    spent = time.process_time() - began
    print(
        f"tally {name} {spent:.1f} s {cases} cases {accepted} accepted {defects} defects",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=list(MAKERS), help=", ".join(MAKERS))
    parser.add_argument("--seconds", type=float, default=60, help="CPU time for each reader")
    parser.add_argument("--rounds", type=int, default=1, help="split that time into turns")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first case")
    options = parser.parse_args()
    warnings.simplefilter("error", RuntimeWarning)
    seeds, known = iter(range(options.seed, 2**63)), set()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.readers * options.rounds:
            fuzz(name, seeds, options.seconds / options.rounds, Path(folder), known)
    return bool(known)


if __name__ == "__main__":
    raise SystemExit(main())
