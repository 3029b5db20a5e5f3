"""A game's timers, memory keys, events and functions never meet the engine's."""

import warnings

import msgspec
import pytest

import overworld as ow
from overworld.core import origin, released
from overworld.core.entity import BUILT_IN_FUNCTIONS, FUNCTIONS
from overworld.core.schema.walk import definitions_in
from overworld.core.shapes import folded
from overworld.core.vocabulary.events import OWN_EVENT_TYPES
from overworld.world.saves import spellings

import samples.save1.own_types  # noqa: F401 - it registers them
from support import SAMPLES, of_kind, run

OF_TYPES = spellings.FORMAT1_NAMES.values()
TIMERS = sorted(
    {"", ":", "phases 00000000", *spellings.FORMAT1_RUNTIME_TIMERS.split()}.union(
        *(names.timers.split() for names in OF_TYPES)
    )
)
KEYS = sorted({"dug_at", "collected"}.union(*(names.memory.split() for names in OF_TYPES)))
LEVELS = ["harbor", "meadow", "town", "wilds", "works"]


@pytest.fixture(autouse=True)
def own_tables():
    functions, events = dict(FUNCTIONS), list(OWN_EVENT_TYPES)
    yield
    FUNCTIONS.clear()
    FUNCTIONS.update(functions)
    OWN_EVENT_TYPES[:] = events


@ow.register("test_listener")
class Listener(ow.Behavior):
    def plan(self, me, world):
        return [ow.Wait()]

    def timer(self, me, world, name):
        me.memory.setdefault("heard", []).append(name)


@ow.register("test_listening_post")
class ListeningPost(ow.MapObject):
    def timer(self, me, world, name):
        me.memory.setdefault("heard", []).append(name)


@ow.register("test_two_moods")
class TwoMoods(Listener):
    """Plans with one of two other behaviors."""

    calm: ow.Behavior
    angry: ow.Behavior

    def plan(self, me, world):
        return (self.angry if world.flags["angry"] else self.calm).plan(me, world)


def make_world(**entity):
    it = {"name": "it", "type": "enemy", "at": (8.5, 5.5), **entity}
    return ow.World(size=(20, 12), player={"at": (3.5, 5.5)}, entities=[it])


LISTENERS = {
    "behavior": {"behavior": "test_listener", "respawn_after": 1},
    "object": {"type": "test_listening_post"},
    "sequence": {
        "behavior": {
            "type": "sequence",
            "lookout": {},
            "steps": [{"do": "test_listener", "seconds": 0.1}],
        }
    },
    "choice": {"behavior": {"type": "choice", "lookout": {}, "options": ["test_listener"]}},
    "goal": {
        "mind": {"sight": 8, "found_action": "goal", "found_goal": "test_listener"},
        "facing": "left",
    },
    "logic": {"mind": {"logic": "test_listener"}, "facing": "right"},
}


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize("entity", LISTENERS.values(), ids=LISTENERS)
def test_a_games_hook_hears_just_its_own_timers(entity, is_saved):
    world = make_world(vanish_beyond=50, **entity)
    it = world["it"]
    run(world, 20)
    it.set_state("on_ice", seconds=0.5)
    it.show_emote("!", 0.5)
    for name in TIMERS:
        it.after(3 / 60, name)
    if is_saved:
        world.restore(world.snapshot())
    run(world, 10)
    assert (it.states, it.emote) == ({"on_ice"}, "!")
    run(world, 60)
    assert it.memory == {"heard": TIMERS}


def test_a_behavior_behind_a_disguise_hears_just_its_own_timers():
    disguise = {"type": "disguise", "then": "test_listener", "lookout": {}}
    world = make_world(behavior=disguise, near="stand")
    for pos in ((3.5, 5.5), (7.5, 5.5), (3.5, 5.5)):
        world.player.pos = pos
        run(world, 10)
    world["it"].after(0.1, "lookout")
    run(world, 30)
    assert world["it"].memory == {"heard": ["lookout"]}


def test_a_games_timer_does_not_replace_or_cancel_a_built_in_one():
    world = make_world(behavior="test_listener", freeze_time=0.5, respawn_after=0.5)
    it = world["it"]
    world.hit(it, "freeze")
    it.after(None, "melt")
    run(world, 35)
    assert "frozen" not in it.states
    world.kill(it)
    run(world, 5)
    it.after(100, "respawn")
    run(world, 60)
    assert ("dead" in it.states, it.memory) == (False, {})


def test_death_ends_a_games_timers():
    world = make_world(type="test_listening_post", death="ko")
    world["it"].after(0.1, "ring")
    world.kill("it")
    run(world, 20)
    assert world["it"].memory == {}


@pytest.mark.parametrize(("is_angry", "speed"), [(False, 2), (True, 6)])
@pytest.mark.parametrize("is_nested", [False, True])
def test_a_built_in_behavior_inside_a_games_own_gets_its_timers(is_angry, speed, is_nested):
    calm, angry = ({"type": "charge", "speed": each, "hop": 0} for each in (2, 6))
    if is_nested:
        angry = {"type": "sequence", "steps": [{"do": angry}]}
    world = make_world(behavior={"type": "test_two_moods", "calm": calm, "angry": angry})
    world.flags["angry"] = is_angry
    run(world, 5)
    world.restore(world.snapshot())
    assert len(of_kind(run(world, 15), "attacked")) == 1
    assert world["it"].velocity == pytest.approx((-speed, 0))
    assert world["it"].memory == {}


@ow.register("test_borrower")
class Borrower(ow.Behavior):
    """Plans with its entity's usual behavior, or with a faster copy of that."""

    pace: ow.Speed | None = None

    def borrowed(self, me):
        usual = me.definition.behavior
        return usual if self.pace is None else msgspec.structs.replace(usual, speed=self.pace)

    def plan(self, me, world):
        return self.borrowed(me).plan(me, world)

    def timer(self, me, world, name):
        if name == "rush":
            me.memory["rushes"] = me.memory.get("rushes", 0) + 1
        self.borrowed(me).timer(me, world, name)


CHARGE = {"type": "charge", "speed": 2, "hop": 0}
PAUSE_AND_CHARGE = {"type": "sequence", "steps": [{"do": "stand", "seconds": 0.05}, {"do": CHARGE}]}


@pytest.mark.parametrize(
    ("usual", "pace", "speed"), [(CHARGE, None, 2), (CHARGE, 6, 6), (PAUSE_AND_CHARGE, None, 2)]
)
def test_a_built_in_behavior_that_no_field_holds_gets_the_timers_passed_to_it(usual, pace, speed):
    near = {"type": "test_borrower"} | ({"pace": pace} if pace else {})
    world = make_world(behavior=usual, near=near, near_range=20)
    run(world, 2)
    world["it"].after(1 / 60, "rush")
    world.restore(world.snapshot())
    assert len(of_kind(run(world, 24), "attacked")) == 1
    assert world["it"].velocity == pytest.approx((-speed, 0))
    assert world["it"].memory == {"rushes": 1}


def test_a_format_1_save_goes_on_with_a_borrowed_behavior():
    world = make_world(behavior=CHARGE, near="test_borrower", near_range=20)
    world.restore(SAMPLES / "borrowed_charge.save")  # made in the wind-up
    assert len(of_kind(run(world, 20), "attacked")) == 1
    assert world["it"].velocity == pytest.approx((-2, 0))


def test_two_built_in_behaviors_in_one_plan_both_get_their_timers():
    @ow.register("test_watchful")
    class Watchful(TwoMoods):
        def plan(self, me, world):
            self.calm.plan(me, world)
            return self.angry.plan(me, world)

    watch = {"type": "stand", "lookout": {}}
    both = {"type": "test_watchful", "calm": watch, "angry": CHARGE}
    world = make_world(behavior=both, at=(6.5, 5.5), facing="left")
    events = run(world, 40)
    assert (len(of_kind(events, "spotted")), len(of_kind(events, "attacked"))) == (1, 1)


def played(level, meddle):
    """Every event and place, while the player visits each built-in entity and hits it."""
    world, trace = ow.load(SAMPLES / "save1" / f"{level}.toml"), []
    for name in [entity.name for entity in world.entities if entity.type != "exit"]:
        if name in world:
            world.player.pos = world[name].pos
            world.hit(name, "freeze" if len(name) % 2 else "strike")
        for _ in range(12):
            built_ins = [it for it in (world.player, *world.entities) if is_built_in(it)]
            meddle(world, built_ins)
            if world.battle:
                world.end_battle("won")
            if world.dialogue and world.dialogue.choices:
                world.choose(0)
            trace += world.step(interact=world.frame % 4 == 0)
            trace += [(it.name, it.pos, it.z, it.on) for it in world.entities if it.exists]
    return trace


def is_built_in(entity):
    return all(origin.is_built_in(type(part)) for part in definitions_in(entity.definition))


def set_every_timer(world, entities):
    for entity in entities:
        for name in TIMERS:
            entity.after(0.01 if world.frame % 3 else None, name)


def fill_memory(world, entities):
    for owner in (world, *entities):
        kept = "radius" if getattr(owner, "type", "") == "ice_switch" else None
        owner.memory.update({key: "mine" for key in KEYS if key != kept})


@pytest.mark.parametrize("meddle", [set_every_timer, fill_memory])
@pytest.mark.parametrize("level", LEVELS)
def test_a_games_timers_and_keys_disturb_no_built_in(level, meddle):
    assert played(level, meddle) == played(level, lambda *_: None)


@pytest.mark.parametrize("level", LEVELS)
def test_built_ins_write_only_the_keys_in_the_manual_and_memory_may_be_cleared(level):
    documented = {("crank", "charge"), ("ice_switch", "radius")}
    of_the_world = {"storage", "map:camera", "map:music", "map:arena"}
    of_the_samples = {"lengths", "sheep", "plays"}

    def check_and_clear(world, entities):
        assert {(it.type, key) for it in entities for key in it.memory} <= documented
        assert set(world.memory) <= of_the_world | of_the_samples
        for owner in (world, *entities):
            owner.memory.clear()

    played(level, check_and_clear)


def test_a_unique_item_stays_collected_when_memory_is_cleared():
    world = make_world(type="item", gives={"item": "gem", "unique": True})
    world.touch("it")
    world.inventory["gem"] = 0
    world.memory.clear()
    world.restore(world.snapshot())
    world.spawn("twin", type="item", at=(9, 9), gives={"item": "gem", "unique": True})
    assert "twin" not in world


def event_class(name, module, **fields):
    return type(name, (ow.Event,), {"__module__": module, "__annotations__": fields})


def saved_with(*events):
    world = make_world()
    for event in events:
        world.emit(event)
    return world.snapshot()


def events_in(save):
    world = make_world()
    world.restore(save)
    return world.step()


def test_events_of_one_kind_keep_their_classes_over_a_save():
    events = [
        ow.events.Died("a", 0),
        event_class("Died", "quest")("b", 0),
        event_class("Died", "arena")("c", 0),
        event_class("Died", "arena", cause=str, at=tuple[int, int])("d", 0, "lava", (1, 2)),
        ow.events.Died("e", 0),
    ]
    assert events_in(saved_with(*events)) == events
    assert {event.kind for event in events} == {"died"}


def test_an_event_finds_its_class_in_another_module():
    save = saved_with(event_class("Died", "__main__", cause=str)("a", 0, "lava"))
    OWN_EVENT_TYPES.pop()
    moved = event_class("Died", "quest", cause=str)
    event_class("Died", "arena")
    assert events_in(save) == [moved("a", 0, "lava")]


def test_an_event_whose_class_is_not_defined_is_named():
    save = saved_with(event_class("Vanished", "quest")("a", 0))
    OWN_EVENT_TYPES.pop()
    with pytest.raises(ow.OverworldError, match="'vanished' event, whose class is not defined"):
        events_in(save)


def test_a_games_function_and_the_engines_of_one_name_both_run():
    for name in BUILT_IN_FUNCTIONS:
        ow.register(name)(lambda me, world, name=name: [ow.SetFlag(name)])
    world = make_world()
    world.run_script([{"wait": 0.1}, {"give": "gem"}, {"kill": "it"}, {"call": "step.gain"}])
    world.restore(world.snapshot())
    run(world, 120)
    assert (list(world.flags), world.inventory["gem"], "it" in world) == (["step.gain"], 1, False)


def test_a_call_still_reaches_the_functions_of_the_first_release():
    assert released.FUNCTIONS <= set(map(folded, BUILT_IN_FUNCTIONS))  # noqa: SIM300
    world = make_world()
    world.run_script([{"call": "step.gain", "with": {"item": "gem", "count": 2}}])
    world.step()
    assert world.inventory["gem"] == 2


def test_only_a_class_or_a_function_is_registered():
    with pytest.raises(ow.OverworldError, match="cannot register None"):
        ow.register("heal")(None)
    assert "heal" not in FUNCTIONS


def run_module(source, name="quest"):
    exec(compile(source, f"{name}.py", "exec"), {"__name__": name, "ow": ow})


def defining(function, flag):
    return f"@ow.register('heal')\ndef {function}(me, world): return [ow.SetFlag({flag!r})]\n"


@pytest.mark.parametrize(
    "modules",
    [
        {"quest": defining("cure", "first") + defining("mend", "second")},
        {"quest": defining("cure", "first") + defining("cure", "second")},
        {"arena": defining("cure", "first"), "quest": defining("cure", "second")},
    ],
)
def test_a_repeated_function_name_warns_at_the_games_line(modules):
    with pytest.warns(ow.OverworldWarning, match="'heal' is registered twice") as caught:
        for name, source in modules.items():
            run_module(source, name)
    assert [warning.filename for warning in caught] == ["quest.py"]
    assert FUNCTIONS["heal"](None, None) == [ow.SetFlag("second")]


def test_a_module_that_runs_again_replaces_its_function_silently():
    with warnings.catch_warnings(action="error"):
        run_module(defining("cure", "first"))
        run_module("\n" + defining("cure", "second"))
    assert FUNCTIONS["heal"](None, None) == [ow.SetFlag("second")]


def test_no_flag_stands_for_the_water_level():
    @ow.register("test_gauge")
    class Gauge(ow.MapObject):
        wet_when: ow.Condition

        def rewire(self, me, world):
            me.memory["told"] = me.memory.get("told", 0) + 1

    world = make_world(type="test_gauge", wet_when=":water")
    world.step()
    told = world["it"].memory["told"]
    world.water_level = 2
    world.step()
    assert world["it"].memory["told"] == told
    world.flags[":water"] = True
    world.step()
    assert world["it"].memory["told"] == told + 1


def test_a_games_field_named_lookout_breaks_no_ice_cube():
    @ow.register("test_sailor")
    class Sailor(Listener):
        lookout: str = "crow's nest"

    world = make_world(behavior="test_sailor")
    world.step()
    cube = world.spawn("cube", type="ice_cube", at=(12, 5.5))
    world.touch(cube, by="it")
    assert "cube" in world
    assert "dead" not in cube.states
