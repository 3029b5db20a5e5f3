"""Format 1 kept the engine's memory keys, timers, calls and events among the game's."""

import gzip
import json
import shutil

import pytest

import overworld as ow
from overworld.core.entity import FUNCTIONS, notes_of
from overworld.core.vocabulary.events import EVENT_TYPES, OWN_EVENT_TYPES

import samples.save1.own_types  # noqa: F401 - it registers them
from samples.save1.playing import OWN_MEMORY
from support import SAMPLES, run

FOLDER = SAMPLES / "save1"
NAMES = sorted(path.stem for path in FOLDER.glob("*.save"))
DOCUMENTED = {"crank": "charge", "ice_switch": "radius"}
OF_THE_WORLD = ("storage", "map:camera", "map:music", "map:arena")
OWN_TIMERS = ("toll",)


def unpacked(name, suffix=".save"):
    return json.loads(gzip.decompress((FOLDER / f"{name}{suffix}").read_bytes()))


def restored(name, save=None, folder=FOLDER):
    scene = unpacked(name, ".json.gz")
    world = ow.load(folder / scene["level"], **scene["units"])
    world.restore(gzip.compress(json.dumps(save or unpacked(name)).encode()))
    return world


def actor_in(save, name):
    return next(actor for actor in save["state"]["stage"]["actors"] if actor["name"] == name)


def parted(store, games):
    """The game's part and the engine's. A sequence's checksum is renewed, so it is left out."""
    own = {key: value for key, value in store.items() if key in games}
    return own, without_checksums({key: store[key] for key in store if key not in games})


def without_checksums(store):
    items = (("phases" if key.startswith("phases ") else key, store[key]) for key in store)
    return sorted(json.dumps(item, sort_keys=True) for item in items)


@pytest.mark.parametrize("name", NAMES)
def test_every_key_and_timer_goes_to_its_owner(name):
    state, world = unpacked(name)["state"], restored(name)
    found = world.memory, without_checksums(notes_of(world))
    assert found == parted(state["memory"], (*OWN_MEMORY, *OF_THE_WORLD))
    for saved in state["stage"]["actors"]:
        entity = world[saved["name"]]
        games = (*OWN_MEMORY, DOCUMENTED.get(entity.type))
        found = entity.memory, without_checksums(notes_of(entity))
        assert found == parted(saved.get("memory", {}), games), entity
        found = entity._actor.timers, without_checksums(entity._actor.engine_timers)
        assert found == parted(saved.get("timers", {}), OWN_TIMERS), entity


def test_the_samples_hold_the_names_that_play_seldom_shows():
    actors = [actor for name in NAMES for actor in unpacked(name)["state"]["stage"]["actors"]]
    timers = ":distance :on_ice listen recheck stare watch weigh"
    keys = """anim_cooldown awaits_anim captive cocked crushing cube disguise dug_at has_waited led
        lingers loading meander melting pause pressed room seat shots turning unlocked phases leg"""
    for store, names in (("timers", timers), ("memory", keys)):
        held = {key.split()[0] for actor in actors for key in actor.get(store, {})}
        assert set(names.split()) <= held


def test_a_minds_state_is_read_under_its_old_names():
    old = {"turn": "resting", "ticket": 3, "spurned_at": [1, 2], "resolved_until": 4}
    old |= {"waking_range": 5.0, "abandoned_at": [6, 7], "is_hemmed_in": True, "rest": 0.5}
    save = unpacked("search")
    saved = next(actor for actor in save["state"]["stage"]["actors"] if actor.get("awareness"))
    saved["awareness"] |= old
    now = restored("search", save)[saved["name"]]._actor.awareness
    assert (now.slot, now.slot_since, now.out_of_reach_at) == ("resting", 3, (1, 2))
    assert (now.ignores_until, now.notice_range, now.gave_up_at) == (4, 5.0, (6, 7))
    assert (now.is_blocked, now.cooldown) == (True, 0.5)


def test_a_name_that_the_entitys_definition_does_not_use_stays_the_games():
    save, keys = unpacked("ride"), {"spent": 1, "turns": 2, "unlocked": 3, "dug_at": 4, "ice": 5}
    for name in ("belfry", "ferry", "porter", "player"):
        actor_in(save, name).setdefault("memory", {}).update(keys)
    due = save["state"]["stage"]["clock"] + 1
    actor_in(save, "belfry")["timers"] = dict.fromkeys(["melt", "lifetime", ":mine", ""], due)
    world = restored("ride", save)
    for name in ("belfry", "ferry", "porter", "player"):
        assert keys.items() <= world[name].memory.items()
    strokes = world["belfry"].memory["strokes"]
    run(world, 2)
    assert world["belfry"].memory["strokes"] == strokes + 4


@pytest.mark.parametrize("is_readable", [True, False])
def test_a_map_left_behind_is_parted_too(tmp_path, is_readable):
    shutil.copy(FOLDER / "harbor.toml", tmp_path)
    cellar = (FOLDER / "cellar.toml").read_text("utf-8")
    chest = '{ name = "chest", type = "prop", at = [2.5, 8.5], interaction = "lock" },'
    cellar = cellar.replace("entity = [", f"entity = [{chest}")
    (tmp_path / "cellar.toml").write_text(cellar if is_readable else "not a level", "utf-8")
    save = unpacked("ride")
    record = save["state"]["records"][1]
    record["kept"]["chest"] = {"memory": {"unlocked": True, "spent": "mine"}}
    record["edition"]["types"]["chest"] = "prop"
    record["kept"]["lever"]["memory"] = {"spent": True, "swing": "mine"}
    world = restored("ride", save, tmp_path)
    (tmp_path / "cellar.toml").write_text(cellar, "utf-8")
    world.restore(world.snapshot())
    world.change_map("cellar.toml")
    world.step()
    chest, lever = world["chest"], world["lever"]
    assert (chest.memory, chest.prompt) == ({"spent": "mine"}, None)
    assert (lever.memory, notes_of(lever)) == ({"swing": "mine"}, {"spent": True})
    assert (world["hatch"].memory, world["clock"].memory) == ({}, {"strokes": 1})


@pytest.mark.parametrize("name", NAMES)
def test_every_pending_call_of_the_engines_stays_the_engines(name):
    def calls(value):
        if isinstance(value, dict) and "function" in value:
            yield value["type"], value["function"]
        elif isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from calls(item)

    expected = [
        ("Call" if function == "old_tally" else "BuiltInCall", function)
        for _, function in calls(unpacked(name))
    ]
    found = calls(json.loads(gzip.decompress(restored(name).snapshot())))
    assert sorted(found) == sorted(expected)


def test_a_pending_call_is_the_games_if_its_function_takes_the_arguments(monkeypatch):
    monkeypatch.setitem(FUNCTIONS, "step.gain", lambda me, world, xp: [ow.SetFlag(f"xp {xp}")])
    plan = [
        {"type": "Call", "function": "step.gain", "arguments": arguments}
        for arguments in ({"xp": 5}, {"item": "gem", "count": 2})
    ]
    save = unpacked("ride")
    save["state"]["threads"] = [
        {"owner": None, "stack": [[plan, 0]], "order": {"type": "Wait"}, "frames_left": 1}
    ]
    world = restored("ride", save)
    run(world, 3)
    assert (world.flags["xp 5"], world.inventory["gem"]) == (True, 2)


def test_a_pending_event_goes_to_the_class_that_it_fits(monkeypatch, request):
    def event_class(name, module, **fields):
        return type(name, (ow.Event,), {"__module__": module, "__annotations__": fields})

    before = list(OWN_EVENT_TYPES)
    request.addfinalizer(lambda: OWN_EVENT_TYPES.__setitem__(slice(None), before))
    died, scored = event_class("Died", "quest", cause=str), event_class("Scored", "quest")
    monkeypatch.setitem(EVENT_TYPES, "scored", None)
    event_class("Scored", "overworld.pretend")
    events = [ow.events.Died("a", 1), died("b", 1, "lava"), scored("c", 1)]
    save = unpacked("ride") | {"events": [event.as_dict() for event in events]}
    assert restored("ride", save).step()[:3] == events
