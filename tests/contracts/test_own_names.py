"""A game's own names keep their meaning when a later release has a built-in of the same name."""

import copy
import json

import pytest
from jsonschema import Draft7Validator

import overworld as ow
from overworld.core import released
from overworld.core.entity import (
    BEHAVIORS,
    BUILT_IN_FUNCTIONS,
    ENTITY_TYPES,
    FUNCTIONS,
    INTERACTIONS,
    STEPS,
    built_in_function,
)
from overworld.core.shapes import folded
from overworld.core.vocabulary.events import EVENT_TYPES, OWN_EVENT_TYPES
from overworld.core.vocabulary.orders import BuiltInCall
from overworld.describe.json_schema import json_schema
from overworld.formats import tiled

from support import ROOT, of_kind, run

LATER_TYPES = ("light", "marker", "hiding_spot")
LATER_KEYS = {"health": 3, "light": "dim", "turn_speed": "slow", "schedule": "nights", "avoids": 7}
PRETEND = "overworld.pretend"
"""The module of a built-in that these tests make up."""


@pytest.fixture(autouse=True)
def own_registries(monkeypatch):
    """Whatever a test registers is forgotten afterwards."""
    ow.World(size=(1, 1))  # The built-ins register as they are imported.
    for registry in (BEHAVIORS, ENTITY_TYPES, INTERACTIONS, STEPS):
        for name, table in list(vars(registry).items()):
            monkeypatch.setattr(registry, name, copy.copy(table))
    tables = [(table, dict(table)) for table in (FUNCTIONS, BUILT_IN_FUNCTIONS, EVENT_TYPES)]
    own_events = list(OWN_EVENT_TYPES)
    yield
    OWN_EVENT_TYPES[:] = own_events
    for table, before in tables:
        table.clear()
        table.update(before)


@pytest.fixture(params=["built-in first", "game first"])
def in_either_order(request):
    """A game may register before the engine's catalogs are imported, or after."""

    def call(built_in, game):
        for register in (built_in, game) if request.param == "built-in first" else (game, built_in):
            register()

    return call


def make_world(*entities):
    return ow.World(size=(12, 12), player={"at": (1.5, 1.5)}, entities=entities)


def walker(behavior):
    return {"name": "dog", "type": "npc", "at": (5.5, 5.5), "behavior": behavior}


def flags_set_by(world):
    return [event.flag for event in of_kind(run(world, 5), "flag_changed")]


def flags_after(*script):
    world = make_world()
    world.run_script(list(script))
    return flags_set_by(world)


class OwnBehavior(ow.Behavior):
    health: str = "fine"

    def plan(self, me, world):
        return [ow.SetFlag(f"own {self.health}"), ow.Wait()]


class OwnObject(ow.MapObject):
    health: int = 1

    def start(self, me, world):
        me.memory["health"] = self.health

    def struck(self, me, world, hit):
        me.memory["health"] -= 10


class Score(ow.Step):
    score: str
    add: int = 0
    pick: str = ""

    def orders(self):
        return [ow.SetFlag(f"{self.score} {self.add}{self.pick}")]


def step_with(verb, module=__name__):
    def orders(self):
        return [ow.SetFlag(f"{module} {getattr(self, verb)}")]

    members = {"__annotations__": {verb: str}, "__module__": module, "orders": orders}
    return type(verb.title(), (ow.Step,), members)


class LaterBehavior(ow.Behavior):
    __module__ = PRETEND
    gait: str = "walk"

    def plan(self, me, world):
        return [ow.SetFlag(f"built-in {self.gait}"), ow.Wait()]


class LaterObject(ow.MapObject):
    __module__ = PRETEND


@pytest.mark.parametrize("name", ["follow", "first"])
def test_a_games_behavior_keeps_its_name_and_fields(name):
    ow.register(name)(OwnBehavior)
    assert flags_set_by(make_world(walker({"type": name, "health": "poor"}))) == ["own poor"]


@pytest.mark.parametrize("name", LATER_TYPES)
def test_a_games_object_keeps_its_name_and_its_own_health(name):
    ow.register(name)(OwnObject)
    world = make_world({"name": "lamp", "type": name, "at": (5.5, 5.5), "health": 2})
    events = []
    for _ in range(3):
        assert world.hit("lamp")
        events += run(world, 60)
    world.restore(world.snapshot())
    lamp = world["lamp"]
    assert [event.kind for event in events] == ["struck"] * 3
    assert (lamp.type, type(lamp.definition), lamp.solid) == (name, OwnObject, True)
    assert (lamp.definition.health, lamp.memory) == (2, {"health": 2 - 3 * 10})


def test_a_games_fields_and_methods_may_be_of_any_type():
    @ow.register("urn")
    class Urn(ow.MapObject):
        health: str = "cracked"
        schedule: int = 0
        movement: float = 0.0

        def light(self):
            return f"{self.health} {self.schedule} {self.movement}"

    world = make_world({"name": "urn", "type": "urn", "at": (5, 5), "schedule": 4, "movement": 0.5})
    world.hit("urn")
    assert [event.kind for event in run(world, 60)] == ["struck"]
    assert world["urn"].definition.light() == "cracked 4 0.5"


def test_a_games_step_keeps_its_fields():
    ow.register("score")(Score)
    assert flags_after({"score": "home", "add": 2, "pick": "nd"}) == ["home 2nd"]


@pytest.mark.parametrize("verb", ["add", "pick", "assign", "skip_to"])
def test_a_games_step_keeps_its_verb(verb):
    ow.register(verb)(step_with(verb))
    assert flags_after({verb: "salt"}) == [f"{__name__} salt"]


@pytest.mark.parametrize("name", LATER_TYPES)
def test_a_levels_kind_keeps_its_name(name):
    kinds = {name: {"type": "npc"}}
    world = ow.World(size=(4, 4), kinds=kinds, entities=[{"name": "a", "kind": name, "at": (2, 2)}])
    assert world["a"].type == "npc"


def tiled_map(folder, *objects):
    path = folder / "map.tmx"
    path.write_text(
        '<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">'
        f'<objectgroup name="Things">{"".join(objects)}</objectgroup></map>'
    )
    return path


def tiled_object(class_name, **properties):
    listed = "".join(
        f'<property name="{name}" type="{"int" if type(value) is int else "string"}" '
        f'value="{value}"/>'
        for name, value in properties.items()
    )
    return (
        f'<object id="1" name="it" type="{class_name}" x="64" y="64" width="16" height="16">'
        f"<properties>{listed}</properties></object>"
    )


@pytest.mark.parametrize("class_name", ["npc", "enemy", "door", "prop"])
def test_tiled_properties_of_later_names_reach_props(tmp_path, class_name):
    given = LATER_KEYS | {"movement": "grid", "marker": "x", "reach": "far", "opens_for": "all"}
    world = ow.load(tiled_map(tmp_path, tiled_object(class_name, **given)))
    assert world["it"].props == given


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
@pytest.mark.parametrize("name", LATER_TYPES)
def test_a_tiled_class_of_a_later_name_is_passed_over_unless_the_game_has_it(tmp_path, name):
    path = tiled_map(tmp_path, tiled_object(name, health=3, light="dim"))
    assert ow.load(path).entities == []
    assert len(tiled.passed_over(path)) == 1
    ow.register(name)(OwnObject)
    lamp = ow.load(path)["it"]
    assert (lamp.definition.health, lamp.props) == (3, {"light": "dim"})


def test_a_later_built_in_works_where_no_game_has_its_name():
    ow.register("tail")(LaterBehavior)
    ow.register("tally")(step_with("tally", PRETEND))
    assert flags_set_by(make_world(walker("tail"))) == ["built-in walk"]
    assert flags_set_by(make_world(walker("overworld.tail"))) == ["built-in walk"]
    assert flags_after({"tally": "hearts"}) == [f"{PRETEND} hearts"]


@pytest.mark.parametrize("names", [("tail",), ("Tail",), ("heel", "tail")])
def test_a_later_behavior_yields_and_its_presets_still_work(in_either_order, names):
    def built_in():
        ow.register("tail", "Shadow")(LaterBehavior)
        BEHAVIORS.add_preset("trot", "tail", gait="trot")

    in_either_order(built_in, lambda: ow.register(*names)(OwnBehavior))
    for name, flag in {
        "tail": "own fine",
        "overworld.tail": "built-in walk",
        "shadow": "built-in walk",
        "trot": "built-in trot",
    }.items():
        world, other = make_world(), make_world()
        world.spawn(**walker(name))
        other.restore(world.snapshot())
        assert flags_set_by(world) == flags_set_by(other) == [flag]


def test_a_later_preset_and_spelling_yield(in_either_order):
    def built_in():
        ow.register("tail", "shadow")(LaterBehavior)
        BEHAVIORS.add_preset("trot", "tail", gait="trot")

    in_either_order(built_in, lambda: ow.register("trot", "shadow")(OwnBehavior))
    for name, flag in {"trot": "own fine", "shadow": "own fine", "tail": "built-in walk"}.items():
        assert flags_set_by(make_world(walker(name))) == [flag]


def test_a_later_type_yields(in_either_order):
    in_either_order(
        lambda: ow.register("lantern")(LaterObject), lambda: ow.register("lantern")(OwnObject)
    )
    lamp = make_world().spawn("lamp", type="lantern", at=(5, 5))
    assert (lamp.type, type(lamp.definition)) == ("lantern", OwnObject)


def test_a_later_verb_yields(in_either_order):
    in_either_order(
        lambda: ow.register("tally")(step_with("tally", PRETEND)),
        lambda: ow.register("tally")(step_with("tally")),
    )
    assert flags_after({"tally": "salt"}) == [f"{__name__} salt"]


def test_a_later_function_yields(in_either_order):
    def later(me, world):
        return [ow.SetFlag("built-in")]

    in_either_order(
        lambda: built_in_function("tally")(later),
        lambda: ow.register("tally")(lambda me, world: [ow.SetFlag("own")]),
    )
    assert flags_after({"call": "tally"}) == ["own"]
    world = make_world()
    world.run_script([ow.Wait(0.02), BuiltInCall("tally"), ow.Call("tally")])
    world.restore(world.snapshot())
    assert flags_set_by(world) == ["built-in", "own"]


def test_a_later_function_is_not_offered_to_levels():
    built_in_function("tally")(lambda me, world: None)
    with pytest.raises(ow.OverworldError, match="no function is registered as 'tally'"):
        flags_after({"call": "tally"})


def test_a_later_event_and_a_games_own_both_survive_a_save(in_either_order):
    classes = {}

    def define(module):
        members = {"__module__": module, "__annotations__": {"points": int}}
        classes[module] = type("Scored", (ow.Event,), members)

    in_either_order(lambda: define(PRETEND), lambda: define(__name__))
    events = [classes[PRETEND](None, 0, 1), classes[__name__](None, 0, 2)]
    world = make_world()
    for event in events:
        world.emit(event)
    world.restore(world.snapshot())
    assert world.step() == events
    assert EVENT_TYPES["scored"] is classes[PRETEND]


def test_the_schema_lets_a_step_keep_a_field_that_has_become_a_verb():
    class Own(Score):
        tally: int = 0

    ow.register("tally")(step_with("tally", PRETEND))
    ow.register("score")(Own)
    validator = Draft7Validator(json_schema())

    def is_valid(step):
        return validator.is_valid({"scripts": {"goal": [step]}})

    assert is_valid({"score": "home", "tally": 1})
    assert is_valid({"tally": "x"})
    assert not is_valid({"score": "home", "tally": "x"})
    assert not is_valid({"wait": 1, "tally": "x"})


def test_a_later_verb_does_not_capture_a_steps_field(in_either_order):
    class Own(Score):
        tally: int = 0

    in_either_order(
        lambda: ow.register("tally")(step_with("tally", PRETEND)), lambda: ow.register("score")(Own)
    )
    assert flags_after({"score": "home", "Tally": 1}, {"tally": "x"}) == ["home 0", f"{PRETEND} x"]


@pytest.mark.parametrize("other", ["tally", "wait"])
def test_two_verbs_in_one_step_are_still_refused(other):
    ow.register("tally")(step_with("tally", PRETEND))
    ow.register("score")(Score)
    with pytest.raises(ow.OverworldError, match="one step has both"):
        flags_after({"score": "home", other: 1})


@pytest.mark.parametrize(
    ("name", "cls"),
    [
        ("wander", OwnBehavior),
        ("Stealth AI", OwnBehavior),
        ("door", OwnObject),
        ("Geizer", OwnObject),
        ("first", Score),
        ("shop", type("Stall", (ow.Interaction,), {})),
    ],
)
def test_a_released_name_is_still_refused(name, cls):
    with pytest.raises(ow.OverworldError, match="exists"):
        ow.register(name)(cls)


def test_a_name_is_refused_to_a_second_type_of_the_same_side():
    ow.register("tail")(LaterBehavior)
    with pytest.raises(ow.OverworldError, match="exists"):
        ow.register("tail")(type("Other", (ow.Behavior,), {"__module__": PRETEND}))
    # Made with no `__module__`, a class seems to come from the engine.
    ow.register("tail")(type("Own", (ow.Behavior,), {}))
    with pytest.raises(ow.OverworldError, match="exists"):
        ow.register("tail")(OwnBehavior)


@pytest.mark.parametrize(
    ("names", "member"),
    [
        (released.BEHAVIORS, "<wander>"),
        (released.ENTITY_TYPES, "<door>"),
        (released.INTERACTIONS, "<shop>"),
        (released.STEPS, "<say>"),
    ],
)
def test_the_names_that_do_not_yield_are_just_those_of_the_release(names, member):
    record = json.loads((ROOT / "tests/contracts/surface/released.json").read_text("utf-8"))
    family = next(table for table in record["levels"].values() if member in table)
    assert names == {folded(key[1:-1]) for key in family if key.startswith("<")}
