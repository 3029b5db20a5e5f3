"""The custom types for Tiled."""

import json
import re
from xml.etree import ElementTree

import pytest

from overworld.core.entity import ENTITY_TYPES
from overworld.core.geometry.ground import KINDS
from overworld.describe.catalog import options_of
from overworld.describe.tiled_types import tiled_types

from support.describe_levels import KEEP, level_of, schema_command


@pytest.fixture(scope="module")
def types(keep):
    return {each["name"]: each for each in json.loads(json.dumps(tiled_types(keep)))}


def members(types, name):
    return {member["name"]: member for member in types[name]["members"]}


def test_the_types_are_in_the_form_that_tiled_imports(types):
    """As read by `PropertyTypes::loadFromJson`, in Tiled's src/libtiled/propertytype.cpp."""
    stored_as = {"bool": bool, "int": int, "float": int | float, "string": str, "object": int}
    assert [each["id"] for each in types.values()] == list(range(1, len(types) + 1))
    for each in types.values():
        if each["type"] == "enum":
            assert (each["storageType"], each["valuesAsFlags"]) == ("string", False)
            continue
        assert each["type"] == "class"
        assert re.fullmatch("#[0-9a-f]{8}", each["color"])
        assert set(each["useAs"]) <= {"property", "layer", "object", "tile"}
        assert len(members(types, each["name"])) == len(each["members"])
        for member in each["members"]:
            assert isinstance(member["value"], stored_as.get(member["type"], dict))
            if used := types.get(member.get("propertyType")):
                assert used["id"] < each["id"], "so no class holds itself"
                assert used["type"] == ("class" if member["type"] == "class" else "enum")
                assert member["value"] in used.get("values", [member["value"]])
            else:
                assert member["type"] != "class"


def test_a_kind_is_a_class_that_shows_its_values_in_the_levels_units(types):
    captain = members(types, "captain")
    assert "object" in types["captain"]["useAs"]
    assert captain["speed"]["value"] == 64
    assert captain["radius"]["value"] == 0.35 * 16
    assert captain["mind"]["value"] == {"sight": 96, "leash": "160"}
    assert captain["behavior"]["value"] == {"type": "wander", "within": "32"}
    assert types[members(types, "wall")["ground"]["propertyType"]]["values"] == list(KINDS)


def saved_by_tiled(types, objects, path):
    """A map of (name, class, members that were set), with types taken from the export alone."""

    def as_xml(parent, class_name, values):
        holder = ElementTree.SubElement(parent, "properties")
        for name, value in values.items():
            member = members(types, class_name)[name]
            node = ElementTree.SubElement(holder, "property", name=name, type=member["type"])
            if used := member.get("propertyType"):
                node.set("propertytype", used)
                assert value in types[used].get("values", [value])
            if member["type"] == "class":
                as_xml(node, used, value)
            else:
                node.set("value", value if isinstance(value, str) else json.dumps(value))

    def as_json(class_name, name, value):
        member = members(types, class_name)[name]
        named = {"propertytype": member["propertyType"]} if "propertyType" in member else {}
        return {"name": name, "type": member["type"], "value": value, **named}

    head = {"orientation": "orthogonal", "width": 60, "height": 9, "tilewidth": 8, "tileheight": 8}
    root = ElementTree.Element("map", {key: str(value) for key, value in head.items()})
    group, listed = ElementTree.SubElement(root, "objectgroup", name="Things"), []
    for number, (name, class_name, values) in enumerate(objects, 1):
        own = {"id": number, "name": name, "type": class_name, "x": 8 * number, "y": 32}
        own |= {"width": 8, "height": 8}
        node = ElementTree.SubElement(group, "object", {key: str(v) for key, v in own.items()})
        as_xml(node, class_name, values)
        listed.append(
            {**own, "properties": [as_json(class_name, *each) for each in values.items()]}
        )
    layer = {"type": "objectgroup", "name": "Things", "objects": listed}
    as_text = json.dumps({**head, "type": "map", "layers": [layer], "tilesets": []})
    path.write_text(as_text if path.suffix == ".tmj" else ElementTree.tostring(root, "unicode"))
    return level_of(path.parent, KEEP.replace("size = [160, 160]", f'tiled = "{path.name}"'))


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_a_map_made_with_the_types_loads_with_what_its_author_set(types, tmp_path, suffix):
    mind = {"hearing": 48.0, "soft_leash": "80", "caution_action": "face"}
    objects = [
        ("Ann", "captain", {"mind": mind, "behavior": {"within": "24"}, "swims": True}),
        ("Bo", "npc", {"behavior": {"type": "watch", "away": "true"}, "talk": "Hello"}),
        ("plate", "pressure_plate", {"pressed_by": "object", "exists_when": "act_two"}),
        ("gate", "door", {"open_when": 3, "solid": True}),
        ("", "wall", {"ground": "pit"}),
        ("", "player", {"speed": 70.0}),
    ]
    level = saved_by_tiled(types, objects, tmp_path / f"keep{suffix}")
    ann, bo, plate, gate = map(ENTITY_TYPES.write, level.entities)
    assert (ann["type"], ann["speed"], ann["swims"]) == ("enemy", 64, True)
    assert ann["behavior"] == {"type": "wander", "within": 24}
    wanted = {"sight": 96, "leash": 160, "hearing": 48, "soft_leash": 80, "caution_action": "face"}
    assert wanted.items() <= ann["mind"].items()
    assert (bo["behavior"], bo["talk"]) == ({"type": "watch", "away": True}, [{"say": "Hello"}])
    assert (plate["pressed_by"], plate["exists_when"]) == (["object"], "act_two")
    assert gate["open_when"] == {"on": "plate"}
    assert [level.terrain.at(x, 4.5)[0] for x in (4.5, 5.5)] == ["floor", "pit"]
    assert level.settings.player.speed == 70


def test_storing_a_member_at_the_value_that_it_shows_changes_nothing(types, tmp_path):
    names = [
        ENTITY_TYPES.unmistakable(name)
        for name, cls in ENTITY_TYPES.types.items()
        if cls.__module__.startswith("overworld.")
        and {option.key for option in options_of(cls) if option.required} == {"at"}
    ] + ["captain"]

    def shown(name):
        return {key: m["value"] for key, m in members(types, name).items() if m["type"] != "class"}

    bare = saved_by_tiled(types, [(name, name, {}) for name in names], tmp_path / "a.tmx")
    full = saved_by_tiled(types, [(name, name, shown(name)) for name in names], tmp_path / "b.tmx")
    assert len(full.entities) == len(names) > 20
    for plain, stored in zip(bare.entities, full.entities, strict=True):
        assert ENTITY_TYPES.write(stored) | {"props": {}} == ENTITY_TYPES.write(plain) | {
            "props": {}
        }


def test_the_command_writes_a_levels_kinds_and_spares_the_level(tmp_path):
    level, output = tmp_path / "keep.toml", tmp_path / "types.json"
    level.write_text(KEEP)
    assert schema_command("tiled", "--level", level, "-o", output).returncode == 0
    assert "guard" in [each["name"] for each in json.loads(output.read_text())]
    assert schema_command("json", "-o", level).returncode == 2
    assert level.read_text() == KEEP
