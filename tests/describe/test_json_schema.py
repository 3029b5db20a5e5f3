"""The JSON Schema of levels."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator

from overworld.core.entity import ENTITY_TYPES
from overworld.describe.json_schema import json_schema
from overworld.formats import read_draft
from overworld.level.level import build_level

from support import ROOT, real_file


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(json.loads(json.dumps(json_schema(), allow_nan=False)))


def test_the_schema_is_a_schema(validator):
    Draft7Validator.check_schema(validator.schema)


def example_levels():
    for path in sorted([*(ROOT / "src").rglob("*.toml"), *(ROOT / "tests/samples").glob("*.toml")]):
        if path.name != "ruff.toml":
            yield path.name, tomllib.loads(path.read_text("utf-8"))
    keys = json_schema()["properties"].keys()
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        for block in re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            try:
                table = tomllib.loads(block)
            except tomllib.TOMLDecodeError:
                continue  # Alternatives for one key, side by side.
            is_fragment = bool(table.keys() & {"behavior", "death", "mind", "talk"})
            if is_fragment or table.keys() & keys:
                yield page.name, {"entity": [table]} if is_fragment else table


def test_the_schema_accepts_the_demo_and_the_manuals_levels(validator):
    levels = list(example_levels())
    assert {"levels.md", "objects.md", "tiled.md"} <= {name for name, _ in levels}
    faults = [
        (name, error.json_path, error.message[:200])
        for name, level in levels
        for error in validator.iter_errors(level)
    ]
    assert not faults


def test_the_schema_accepts_every_type_as_entity_data_gives_it(validator):
    level = build_level(read_draft(real_file("entitydata/clean/1.bytes")))
    written = json.loads(json.dumps([ENTITY_TYPES.write(entity) for entity in level.entities]))
    assert [error.message for error in validator.iter_errors({"entity": written})] == []


@pytest.mark.parametrize(
    "text",
    [
        "tile_sise = 16",
        "player.sped = 3",
        'entity = [{ type = "npc", sped = 3 }]',
        'entity = [{ type = "npcc" }]',
        'entity = [{ type = "door", speed = 3 }]',
        'entity = [{ kind = "guard", sped = 3 }]',
        'entity = [{ type = "npc", at = [1, 2, 3] }]',
        'kinds.guard = { type = "enemy", mind = { sihgt = 3 } }',
        'kinds.guard = { type = "enemy", mind = { sight_angle = 400 } }',
        'kinds.guard = { behavior = "wnader" }',
        'kinds.guard = { behavior = { type = "wander", withn = 3 } }',
        'kinds.guard = { behavior = { type = "patrol", route = [{ at = [1, 1], wiat = 1 }] } }',
        'kinds.gate = { open_when = { any = [{ onn = "plate" }] } }',
        'scripts.hello = [{ sya = "Hi" }]',
        'scripts.hello = [{ wait = "soon" }]',
        'tiled = { file = "a.tmx", soild = "Walls" }',
    ],
)
def test_the_schema_rejects_a_mistake(validator, text):
    assert not validator.is_valid(tomllib.loads(text))


def test_a_levels_schema_knows_its_kinds(keep):
    validator = Draft7Validator(json_schema(keep))
    assert validator.is_valid({"entity": [{"kind": "captain", "behavior": {"within": 3}}]})
    assert not validator.is_valid({"entity": [{"kind": "gaurd"}]})
    assert not validator.is_valid({"entity": [{"kind": "captain", "open_time": 1}]})
