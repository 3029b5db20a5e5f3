"""Every public call of a world, with right values for each parameter, and wrong ones for any."""

import copy
import enum
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

import overworld as ow

FILES = {
    "town.toml": '''
map = """
############
#....#.....#
#....#.~~..#
#..........#
#.1..#..o..#
############
"""
clock = { start = "06:00", day = "24s" }
light = 0.6
sound = "around_walls"
kinds.witness = { type = "npc", health = 3, mind = { hearing = 1, notices = "bodies" } }
vars = { hearts = 0, hero = "Ash" }
player = { at = [1.5, 1.5], carry_limits = { jam = 3 } }
scripts.chat = [{ say = "Well?", choices = ["Yes", "No"] }, { set = "a" }]
entity = [
  { name = "ann", kind = "witness", at = [3.5, 1.5], behavior = "wander", talk = { run = "chat" } },
  { name = "lamp", type = "light", at = [1.5, 1.5], rides = "ann" },
  { name = "guard", type = "enemy", at = [9.5, 1.5], mind = { sight = 6 }, tattle = "Dull." },
  { name = "bug", type = "enemy", at = [7.5, 3.5], near = "chase", battle = "bug", death = "ko" },
  { name = "ghost", type = "npc", at = [1.5, 3.5], exists_when = "a" },
  { name = "mat", type = "pressure_plate", at = [3.5, 3.5] },
  { name = "gate", type = "door", at = [5.5, 3.5], open_when = { on = "mat" } },
  { name = "out", type = "exit", at = [10.5, 4.5], to = "yard.toml" },
  { name = "dog", type = "npc", at = [1.5, 2.5], behavior = "follow" },
  { name = "pat", type = "npc", at = [10.5, 3.5], schedule = [
    { from = "06:05", map = "yard.toml", go = [2.5, 4.5] },
    { from = "07:00", go = [10.5, 3.5], do = "wander" },
  ] },
]
''',
    "yard.toml": """
size = [12, 6]
scripts.chat = "Fine day."
entity = [
  { name = "ann", type = "npc", at = [3.5, 1.5] },
  { name = "back", type = "exit", at = [11.5, 5.5], to = "town.toml", arrive = "out" },
]
""",
}


class Made(NamedTuple):
    """A value that is made for each call, from the world."""

    text: str

    def __repr__(self):
        return self.text


class Rung(ow.Event, frozen=True):
    times: int


class Shade(enum.Enum):
    DARK = 1


@ow.register("test_any_call")
def any_call(me, world, **arguments):
    return [ow.SetFlag(repr(arguments))]


def value_of(value, world):
    if isinstance(value, Made):
        return eval(value.text, {"world": world, "ow": ow})
    if isinstance(value, Built):
        return value.cls(**{name: value_of(item, world) for name, item in value.fields.items()})
    if type(value) is list:
        return [value_of(item, world) for item in value]
    return copy.deepcopy(value) if isinstance(value, dict | set) else value


WRONG = [
    *(None, True, False, 0, 1, -1, 3, 0.5, -0.0, 1e-300, 1e9, -1e9, 1e300),
    *(2**53 + 1, 2**63, 10**400),
    *(math.nan, math.inf, 1j, Fraction(1, 3), Decimal("0.5"), Shade.DARK, ow.Tiles(2)),
    *(np.float32(1.5), np.float16(2), np.int64(1), np.True_, np.str_("ann"), np.array(2.0)),
    *(np.array([2.5, 1.5], np.float32), np.array([[1, 2], [3, 4]]), np.array([])),
    *("", "nobody", "ann", "12", "1.5", "é\n", "\0", "\ud800", b"ann", Path("nowhere")),
    *((), [], {}, {1, 2}, (1,), [2, 3], (1, 2, 3), ("a", "b"), (None, 1), (1, math.nan), [[]]),
    *((1e9, -1e9), {"type": 3}, {1: 2}, {"x": 1, "y": 2}, range(2), pygame.Vector2(2, 3)),
    *(pygame.Rect(1, 1, 2, 2), object(), len, ow.Wait, ow.Wait(1), [ow.Wait(1), 3]),
    *map(Made, ("world", "world.player", "iter([1, 2])", "ow.World().player", "ow.Behavior()")),
    Made("ow.MapObject(at=(1, 1))"),
]
"""Each is wrong for most parameters. Some are right for a few, in an unusual way."""

NAMES = ["ann", "guard", "bug", "ghost", "mat", "gate", "player", "rat", "dog", "pat"]
WHO = [*NAMES, Made("world.player"), Made("world.entities[-1] if world.entities else 'ann'")]
POINT = [(2.5, 3.5), (3.5, 3.5), (9.5, 3.5), (7.5, 2.5), (8.5, 4.5), (5.5, 1.5), (-3.0, 20.0)]
BOOL = [True, False]
SMALL = [0.5, 0.0, 0.05, 2.0]
MAYBE = [*SMALL, None]
FLAG = ["a", "b", "regional:c", 7]
ITEM = ["money", "jam"]
COUNT = [2, 0, 50]
CONDITION = ["a", {"not": "a"}, [{"on": "mat"}, {"has": "jam"}], True]
BRANCH = [(ow.Wait(0.1), ow.SetFlag("b")), (), (ow.Say("So."),), (ow.MoveTo("ann"),)]
PROPS = [{"n": 2}, {}, {"at": (1.5, 2)}]
VAR = ["hearts", "hero"]

ORDERS = {
    ow.Wait: {"seconds": MAYBE},
    ow.Face: {"toward": [*NAMES, *POINT, "up", 45.0], "seconds": SMALL, "keep": BOOL, "away": BOOL},
    ow.MoveTo: {
        "to": [*POINT, *NAMES],
        **dict.fromkeys(("speed", "within", "timeout", "patience"), MAYBE),
        **dict.fromkeys(("straight", "slows", "jumps", "blind"), BOOL),
        "or_else": ["fail", "go_on", "warp"],
        "watch": [*NAMES, None],
    },
    ow.Follow: {
        "target": NAMES,
        **dict.fromkeys(("speed", "within", "seconds"), MAYBE),
        **dict.fromkeys(("straight", "watch"), BOOL),
    },
    ow.Flee: {
        "threat": [*NAMES, *POINT],
        **dict.fromkeys(("speed", "distance", "seconds"), MAYBE),
        "keep": BOOL,
        "straight": BOOL,
    },
    ow.Roam: {
        "within": SMALL,
        "pause": [(0.1, 0.2), (0.0, 0.0)],
        "around": [*POINT, None],
        **dict.fromkeys(("speed", "seconds"), MAYBE),
    },
    ow.Glide: {
        **dict.fromkeys(("seconds", "arc"), SMALL),
        **dict.fromkeys(("z", "yaw"), MAYBE),
        "to": [*POINT, None],
        "ease": ["linear", "smooth"],
    },
    ow.Launch: {"up": [8.0, 0.0], "velocity": POINT},
    ow.Attack: {
        "target": NAMES,
        "seconds": SMALL,
        "name": ["bite"],
        "damage": SMALL,
        "reach": MAYBE,
        "beyond": SMALL,
        "ranged": BOOL,
        "always_hits": BOOL,
    },
    ow.Routine: {
        "orders": [
            (ow.MoveTo((2.5, 3.5)), ow.Face("up"), ow.Wait(0.1)),
            (ow.Face((1.0, 2.0), 0.1), ow.MoveTo((6.5, 2.5), or_else="go_on")),
            (),
        ],
        "repeat": BOOL,
        "name": [None, "round"],
    },
    ow.Say: {"text": ["Hello."], "speaker": [None, "ann"], "wait": BOOL, "props": PROPS},
    ow.Pick: {"options": [(ow.Option("", BRANCH[0]), ow.Option("", BRANCH[2], when="a")), ()]},
    ow.Choice: {
        "props": PROPS,
        "fill": PROPS[:1],
        "text": ["Well?"],
        "options": [(ow.Option("Yes", BRANCH[0]), ow.Option("No", when="a")), ()],
        "speaker": [None, "ann"],
    },
    ow.Option: {"text": ["Yes"], "then": BRANCH, "when": [None, *CONDITION], "fill": PROPS[:1]},
    ow.SetFlag: {"flag": FLAG, "value": BOOL},
    ow.If: {"condition": CONDITION, "then": BRANCH, "otherwise": BRANCH},
    ow.Run: {"script": ["chat", "12"]},
    ow.Call: {"function": ["test_any_call"], "arguments": [{}, {"n": [1, "a"], "at": (1.5, 2)}]},
    ow.Direct: {"who": NAMES, "orders": BRANCH, "wait": BOOL},
}


class Built(NamedTuple):
    """An order that is built as part of a call, as building one can be refused."""

    cls: Callable
    fields: dict

    def __repr__(self):
        return f"{self.cls.__name__}(**{self.fields})"


def built(cls, fields):
    order = Built(cls, fields)
    return Built(ow.Choice, {"text": "?", "options": [order]}) if cls is ow.Option else order


PLAN = BRANCH[:]
"""Tests put other plans in the place of this list."""
KEYS = {
    "move": [(1.0, 0.0), (0.0, 0.0), (-0.5, 1.0)],
    **dict.fromkeys(("interact", "run", "jump"), BOOL),
    "ability": [None, "strike", "freeze", "boomerang", "dig", "fly"],
}

CALLS = {
    "World.step": KEYS,
    "World.advance": {"dt": SMALL, **KEYS},
    "World.paused=": {"value": BOOL},
    "World.cutscene=": {"value": BOOL},
    "World.emit": {"event": [Rung(None, 0, 2), ow.events.Said("ann", 0, "Hm.")]},
    "World.__getitem__": {"name": NAMES},
    "World.__contains__": {"name": WHO},
    "World.__iter__": {},
    "World.spawn": {
        "/": ["rat", "", Made("world.player.definition")],
        "type": ["enemy", "npc", "rock", "prop", "platform"],
        "at": POINT,
        "z": MAYBE,
        "solid": BOOL,
        "talk": ["Squeak.", {"run": "chat"}],
        "exists_when": CONDITION,
        "inside": ["", "hut"],
    },
    "World.spawn_many": {
        "/": ["rat", "", Made("world.player.definition")],
        "/points": [POINT, [], POINT[:1]],
        "type": ["enemy", "rock", "platform"],
        "exists_when": CONDITION,
    },
    "World.arrays": {},
    "World.in_view": {"rect": [(0, 0, 12, 6), (2.5, 1, 0, 3)]},
    "World.remove": {"entity": WHO},
    "World.respawn": {"entity": WHO},
    "World.nearby": {"point": POINT, "within": SMALL, "z": MAYBE},
    "World.explain": {"entity": WHO},
    "World.where": {"entity": WHO},
    "World.item_name": {"item": ITEM},
    "World.translate=": {"value": [str.upper, None]},
    "World.add_map": {
        "/": ["cellar", "attic"],
        "size": [(8, 6), (3, 3)],
        "entities": [[], [{"name": "bat", "type": "npc", "at": (1.5, 1.5)}]],
    },
    "Clock.skip_to": {"time": ["06:30", "06:00", "23:59"]},
    "World.noise": {"at": POINT, "loudness": SMALL, "by": [*WHO, None]},
    "World.hit": {
        "target": WHO,
        "ability": ["strike", "dash", "freeze", "boomerang"],
        "by": WHO[::-1],
        "origin": [*POINT, None],
        "damage": MAYBE,
    },
    "World.kill": {"entity": WHO},
    "World.revive": {"name": WHO, "at": [*POINT, None], "z": MAYBE},
    "World.start_battle": {"entity": WHO, "enemies": [["bug"], []], "advantage": [None, "enemy"]},
    "World.end_battle": {"result": ["won", "fled", "enemy_fled"], "money": COUNT},
    "World.holds": {"condition": CONDITION},
    "World.interact": {"entity": WHO},
    "World.touch": {"entity": WHO, "by": WHO[::-1]},
    "World.tattle": {"entity": WHO[1:]},
    "World.choose": {"choice": [0, 1, "Yes"]},
    "World.run_script": {"script": PLAN, "owner": [*WHO, None]},
    "World.change_map": {"to": [*FILES][::-1], "arrive": [None, "ann", *POINT], "then": PLAN},
    "World.camera=": {"value": [*POINT, None]},
    "World.inside=": {"value": ["hut", ""]},
    "World.water_level=": {"value": SMALL},
    "World.light_at": {"point": POINT},
    "World.terrain_at": {"point": POINT},
    "World.set_terrain": {
        "where": [*POINT, (6, 1, 3, 2)],
        "kind": ["wall", "floor", "water", "pit", None],
        "height": MAYBE,
        "cost": [2.0, 1.0, None],
    },
    "World.has_room": {"point": POINT, "radius": SMALL},
    "World.raycast": {"start": POINT, "end": POINT[::-1], "z": MAYBE},
    "World.find_path": {"start": POINT, "goal": POINT[2:], "smooth": BOOL, "walker": [*WHO, None]},
    "World.state_hash": {},
    "World.snapshot": {},
    "World.save": {"path": ["slot.save", Path("slot.save")]},
    "World.restore": {"save": [Made("world.snapshot()"), "slot.save"]},
    "Entity.on=": {"value": BOOL},
    "Entity.set_state": {
        "state": ["dizzy", "frozen", "hidden", "flying", "trapped", "attacking", "shielded"],
        "value": BOOL,
        "seconds": MAYBE,
    },
    "Entity.health=": {"value": SMALL},
    "Entity.configure": {
        "solid": BOOL,
        "height": [1.0, 2.0],
        "speed": [6.0, 0.0],
        "radius": [0.3, 0.45],
        "team": ["player", "rats"],
        "health": [2, False],
        "movement": ["free", "grid"],
        "behavior": ["wander", "follow", {"type": "patrol", "route": POINT[:2]}],
        "mind": [{"sight": 9, "notice_time": 0.2, "search": "sweep", "notices": "doors"}, False],
    },
    "Entity.investigate": {"point": POINT},
    "Entity.alert_to": {"target": WHO[::-1]},
    "Entity.calm": {},
    "Entity.pos=": {"value": POINT},
    "Entity.z=": {"value": SMALL},
    "Entity.home=": {"value": POINT},
    "Entity.home_z=": {"value": SMALL},
    "Entity.facing=": {"value": [*POINT, "left", 30.0]},
    "Entity.yaw=": {"value": [30.0, -400.0]},
    "Entity.distance_to": {"other": [*WHO, *POINT]},
    "Entity.sees": {"other": WHO},
    "Entity.can_walk_to": {"point": POINT},
    "Entity.solid=": {"value": BOOL},
    "Entity.overlaps": {"other": WHO},
    "Entity.touch_cooldown=": {"value": SMALL},
    "Entity.moved_to": {"pos": POINT},
    "Entity.jump": {"speed": [8.0, 0.0]},
    "Entity.nudge": {"by": POINT, "up": SMALL},
    "Entity.tether": {"within": MAYBE},
    "Entity.run": {"plan": PLAN},
    "Entity.replan": {},
    "Entity.commit": {},
    "Entity.force_behavior": {"behavior": ["chase", {"type": "wander", "within": 2}, None]},
    "Entity.after": {"seconds": MAYBE, "timer": ["bell", "melt"]},
    "Entity.random": {"least": SMALL, "most": [3.0]},
    "Entity.random_point": {"around": POINT, "within": SMALL},
    "Entity.anim=": {"value": ["wave", None]},
    "Entity.show_emote": {"emote": ["!", None], "seconds": MAYBE},
    "Entity.hover=": {"value": SMALL},
    **{
        f"{cls}.{method}": parameters
        for cls, key, value in (
            ("Flags", FLAG, BOOL),
            ("Inventory", ITEM, COUNT),
            ("Vars", VAR, COUNT),
        )
        for method, parameters in {
            **{name: {"/": key} for name in ("__getitem__", "__delitem__", "__contains__")},
            **{
                name: {"/": key, "//": value}
                for name in ("__setitem__", "get", "pop", "setdefault")
            },
            **{name: {} for name in ("__iter__", "__len__", "keys", "values", "items")},
            **{name: {} for name in ("popitem", "clear")},
            "update": {"/": [{key[0]: value[0]}, [(key[1], value[0])]], "money": value},
        }.items()
    },
}
"""By member, the right values of each parameter. A setter ends in `=`, and parameters that are
named with slashes are passed by position."""


def call(world, member, owner, given):
    """Make a call. `owner` names the entity whose member it is, if it is an entity's."""
    cls, name = member.split(".")
    views = {"World": world, "Flags": world.flags, "Inventory": world.inventory}
    views |= {"Vars": world.vars, "Clock": world.clock}
    target = world[owner] if cls == "Entity" else views[cls]
    values = {key: value_of(value, world) for key, value in given.items()}
    if name.endswith("="):
        return setattr(target, name[:-1], values["value"])
    by_position = [values.pop(key) for key in given if key.startswith("/")]
    return getattr(target, name)(*by_position, **values)
