"""Nothing that the first release offered is lost, and the check notices when something is."""

import copy
import json
import sys
from pathlib import Path

import msgspec
import pytest

import overworld as ow

from contracts.surface import commands, levels, names, signatures

RELEASED = json.loads((Path(__file__).parent / "surface" / "released.json").read_text("utf-8"))


def lost_names():
    return list(names.losses(RELEASED["names"], names.record()))


def lost_keys(schema):
    return list(levels.losses(RELEASED["levels"], levels.tables_in(schema)))


@pytest.fixture(scope="module")
def schema():
    return levels.schema()


def test_no_python_name_is_lost():
    assert lost_names() == []


def test_no_level_key_is_lost(schema):
    assert lost_keys(schema) == []


def test_no_command_or_option_is_lost():
    assert list(commands.losses(RELEASED["commands"], commands.record())) == []


def test_the_record_reached_every_returned_object():
    assert [path for path, facts in RELEASED["names"].items() if "fails" in facts] == []


def test_lost_names_are_noticed(monkeypatch):
    class Said(msgspec.Struct, frozen=True):
        entity: str
        frame: int
        choices: tuple
        text: str

    def struck(self, me, world, hit, damage=1): ...

    monkeypatch.setattr(ow, "__all__", [name for name in ow.__all__ if name != "Roam"])
    monkeypatch.setitem(sys.modules, "overworld.view", None)
    monkeypatch.setattr(ow.World, "paused", property(lambda world: False))
    monkeypatch.setattr(ow.World, "find_path", lambda world: None)
    monkeypatch.setattr(ow.Behavior, "struck", struck)
    monkeypatch.setattr(ow.events, "Said", Said)
    monkeypatch.setattr(ow.events.Died, "kind", "killed")
    monkeypatch.delattr(ow.Me, "tether")
    lost = "\n".join(lost_names())
    for message in (
        "overworld.Roam is gone",
        "overworld.view.draw_overlay is gone",
        "overworld.World: paused: was settable, and is readable",
        "world.find_path((1, 1), (2, 2)) fails with TypeError",
        "overworld.Behavior: struck: parameter damage is new, and a game's override",
        "overworld.events.Said: call: parameter text is no longer at position 3",
        "overworld.events.Said: matches in order: was ['entity', 'frame', 'text', 'choices']",
        "overworld.events.Died: kind: was = 'died', and is = 'killed'",
        "overworld.Me: tether: is gone",
    ):
        assert message in lost


def test_added_names_pass(monkeypatch):
    fields = [(each.name, each.type, each.default) for each in msgspec.structs.fields(ow.Wait)]
    longer = msgspec.defstruct(
        "Wait", [*fields, ("until", str, "")], frozen=True, module="overworld.elsewhere"
    )
    monkeypatch.setattr(ow, "Wait", longer)
    monkeypatch.setattr(ow.World, "clock", None, raising=False)
    monkeypatch.setattr(ow.World, "frame", ow.World.frame.setter(lambda world, value: None))
    assert lost_names() == []


@pytest.mark.parametrize(
    ("then", "now", "first_loss"),
    [
        ("(a, b=1)", "(a, b=1.0, c=2, *rest, d=3, **more)", None),
        ("(a, /, *, b=..., **more)", "(renamed, b=(), **options)", None),
        ("(a, b=1)", "(a)", "parameter b is gone"),
        ("(a, **more)", "(a)", "parameter more is gone"),
        ("(a, b)", "(b, a)", "parameter a is no longer at position 1"),
        ("(a, b=1)", "(a, new=0, b=1)", "parameter b is no longer at position 2"),
        ("(a, b=1)", "(a, *, b=1)", "parameter b is no longer at position 2"),
        ("(a)", "(a, /)", "parameter a can no longer be given by name"),
        ("(a=1)", "(a)", "parameter a is now required"),
        ("(a=1)", "(a=2)", "the default of a was 1, and is 2"),
        ("(a=Tiles(1.0))", "(a=1.0)", "the default of a was ('tiles', 1.0), and is 1.0"),
        ("(a)", "(a, *, b)", "parameter b is new and required"),
    ],
)
def test_parameters_are_compared_as_a_caller_meets_them(then, now, first_loss):
    assert next(signatures.losses(then, now), None) == first_loss


def without(value, word):
    """A schema with a word gone wherever it is a key or an item."""
    if isinstance(value, dict):
        return {key: without(item, word) for key, item in value.items() if key != word}
    if isinstance(value, list):
        return [without(item, word) for item in value if item != word]
    return value


@pytest.mark.parametrize(
    ("word", "loss"),
    [
        ("dialogue_pauses", "level: dialogue_pauses is gone"),
        ("on_entry", "level: existence has lost: 'on_entry'"),
        ("tilt", "level.camera: tilt is gone"),
        ("tattle", "level.kinds<door>: tattle is gone"),
        ("hearing", ".mind: hearing is gone"),
        ("Geizer", "level.kinds: <Geizer> is gone"),
        ("StealthAI", ": <StealthAI> is gone"),
        ("turn_off", ": <turn_off> is gone"),
        ("default", "level: tile_size has lost: = 1.0"),
    ],
)
def test_lost_level_keys_are_noticed(schema, word, loss):
    assert any(line.endswith(loss) for line in lost_keys(without(schema, word)))


def test_added_level_keys_and_renamed_classes_pass(schema):
    text = json.dumps(schema)
    for title in schema["definitions"]:
        text = text.replace(f'"#/definitions/{title}"', f'"#/definitions/Other{title}"')
    changed = json.loads(text)
    changed["definitions"] = {f"Other{k}": v for k, v in changed["definitions"].items()}
    # A new key that comes first changes the path by which the camera's table is found.
    changed["properties"] = {"lens": changed["properties"]["camera"], **changed["properties"]}
    changed["properties"]["area"] = {"type": ["string", "number", "boolean"], "default": ""}
    assert lost_keys(changed) == []


def test_an_added_type_need_not_be_like_the_others(schema):
    changed = copy.deepcopy(schema)
    family = changed["properties"]["entity"]
    while "properties" not in family:
        if "$ref" in family:
            family = changed["definitions"][family["$ref"].rpartition("/")[2]]
        else:
            family = family["else"]
    odd = {"type": "object", "properties": {"at": {"type": "string"}}}
    family["allOf"].append({"if": {"properties": {"type": {"enum": ["odd"]}}}, "then": odd})
    assert "<odd>" in levels.tables_in(changed)["level.kinds"]
    assert lost_keys(changed) == []


def test_lost_commands_and_options_are_noticed():
    today = copy.deepcopy(RELEASED["commands"])
    del today["overworld sweep"]
    today["overworld schema"] = commands.parameters_in("""Usage: overworld schema

Arguments:
  json|tiled <json|tiled>  [required]
  LEVEL <path>             The level.
                           [required]

Options:
  --output FILE  Write it to this file.
  --level        Add this level's kinds.
  --new N        Something new.  [default: 1]
  -h, --help     Show this message and exit.
""")
    assert list(commands.losses(RELEASED["commands"], today)) == [
        "overworld schema: argument 1 has lost: accepts reference",
        "overworld schema: -o is gone",
        "overworld schema: --level has lost: takes a value",
        "overworld schema: argument 2 is new and required",
        "overworld sweep is gone",
    ]
