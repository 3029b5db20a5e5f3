"""The slots of the objects that are wired together or that move, in slot order.

`None` leaves a slot as it is.
"""

import math

from overworld.core.geometry.units import FRAME_RATE
from overworld.core.vocabulary.conditions import AnyOf, Not, Test
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.mechanisms import (
    GATE_READS_FLAGS,
    ICE_AXES,
    LEG,
    PLATFORM_SIDE,
    RESPAWN_FADE,
    SLIDING_ICE,
    SPAWN_LIFT,
    USUAL_LOCKOUT,
    is_upright,
)
from overworld.formats.entitydata.source import TENTHS, Table
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.meaning import all_of
from overworld.formats.entitydata.writing.values import (
    flag,
    frames,
    number,
    of_shift,
    of_spot,
    vector,
)


def pressure_plate(line: Line, plate: Table) -> None:
    pressers = plate["pressed_by"]
    line.data("player" in pressers, "frozen_enemy" in pressers, number(plate["on_press"]))
    line.vectors(Vector(0, -plate["sink"], 0))


def _put_gate(line: Line, condition: Test, event: int) -> None:
    parts = [(p.part, -1) if isinstance(p, Not) else (p, 1) for p in all_of(condition)]
    inputs: list[int | None]
    if condition == AnyOf(()):
        inputs = [event, -1]
    elif event >= 0 and len(parts) == 1 and flag(condition) >= 0:
        line.put("activation_flag", flag(condition))
        inputs = [event, -1]
    else:
        reads_flags = bool(parts) and all(flag(test) >= 0 for test, _ in parts)
        found = [((flag if reads_flags else line.entity_on)(test), sign) for test, sign in parts]
        inputs = [None if one is None else one * sign for one, sign in found]
        # A lone -1 means something else, but the same input twice does no harm.
        inputs = [GATE_READS_FLAGS if reads_flags else event, *inputs * (1 + (inputs == [-1]))]
        if any(one == 0 and sign < 0 for one, sign in found):
            line.hints["on_when"] = (
                "The game cannot negate flag 0 or the first entity: move it down."
            )
    line.fill("data", inputs, "on_when")


def logic_gate(line: Line, gate: Table) -> None:
    _put_gate(line, gate["on_when"], number(gate["run"]))


def sliding_block(line: Line, block: Table) -> None:
    _put_gate(line, block["on_when"], -1)
    line.vectors(of_shift(block["slide"]), Vector(block["rate"], 0, 0), None)


def _horn_only(switch: Table) -> bool:
    return set(switch["hit_by"]) == {"strike", "dash"}


def switch(line: Line, switch: Table) -> None:
    if switch["mode"] == "toggle" and not (
        switch["on_hit"] or switch["sets"] or switch["vanishes"]
    ):
        lockout = frames(switch["lockout"])
        is_unread = line.is_released and lockout == USUAL_LOCKOUT
        line.data(0, 1, None if is_unread else lockout, None, _horn_only(switch))
    elif switch["mode"] == "on":
        line.data(0, 0, frames(switch["off_after"], -1), None, _horn_only(switch))
    else:
        line.data(1, number(switch["on_hit"]), None, None, _horn_only(switch))
        line.derived_keys["vanishes",] = "appearance.sprite"


def ice_switch(line: Line, switch: Table) -> None:
    starts_on = not all_of(switch["starts_on_when"])
    line.data(None, line.entity(switch["rides"]), starts_on, None)
    line.vectors(Vector(switch["growth"], switch["reach"], 0), of_shift(switch["ride_offset"]))


def water_switch(line: Line, switch: Table) -> None:
    line.data(number(switch["water"], otherwise=0), None, None, None, _horn_only(switch))
    line.vectors(Vector(frames(switch["change_time"]), switch["level_on"], switch["level_off"]))


def crank(line: Line, crank: Table) -> None:
    gain, loss = crank["wind_rate"] / FRAME_RATE, crank["unwind_rate"] / FRAME_RATE
    line.vectors(Vector(gain, loss, crank["capacity"]), None)
    line.derived_keys["strike_charge",] = "wind_rate"


def switch_zone(line: Line, zone: Table) -> None:
    action = {"on": 1, "toggle": -1}.get(zone["turn"], 0)
    line.data(line.entity(zone["target"]), action, zone["stops_boomerang"])


def _put_platform(line: Line, platform: Table, first: int) -> None:
    power = platform["powered_when"]
    inputs = power.parts if isinstance(power, AnyOf) else all_of(power)
    line.fill("data", [line.entity_on(test) for test in inputs], "powered_when")
    leg_time = platform["leg_time"]
    if leg_time is None:
        line.hints["route"] = "The game times each leg alike: add leg_time."
    pace = LEG / frames(leg_time) if leg_time else 0
    scale = platform["size"][0] / PLATFORM_SIDE
    tenths = 0 if scale == 1 or "has_box" in line.fields else scale * TENTHS
    timing = Vector(platform["repeat"] == "once", frames(platform["return_after"]), 0)
    line.fill("dialogues", [Vector(first, pace, 0), timing, Vector(tenths, 0, 0)])
    line.derived_keys["ease",] = "route"
    if leg_time and len(platform["route"]) == 1 and platform["repeat"] == "once":
        # The game needs two nodes for this, so the only one is written twice.
        line.derived_keys["route",] = "repeat"


def path_platform(line: Line, platform: Table) -> None:
    heights = (platform["z"] if stop["z"] is None else stop["z"] for stop in platform["route"])
    nodes = [vector(stop["at"], z) for stop, z in zip(platform["route"], heights, strict=True)]
    start = vector(platform["at"], platform["z"])
    line.fill("vectors", nodes, "route")
    _put_platform(line, platform, nodes.index(start) if start in nodes else 0)
    if nodes:
        line.derived_keys |= {("at",): "route", ("z",): "route"}


def rotating_platform(line: Line, platform: Table) -> None:
    line.fill("vectors", [Vector(0, stop["yaw"] or 0, 0) for stop in platform["route"]], "route")
    _put_platform(line, platform, 0)
    line.derived_keys["yaw",] = "route"


def unstable_platform(line: Line, platform: Table) -> None:
    respawns = platform["respawns_player"]
    line.data(frames(platform["holds_for"]), respawns, respawns, platform["shakes"])
    line.vectors(Vector(frames(platform["respawn_after"] - RESPAWN_FADE), 0, 0))


def push_rock(line: Line, rock: Table) -> None:
    if rock["push"] == "slide":
        kind = next((n for n, axis in ICE_AXES.items() if axis == rock["axis"]), SLIDING_ICE)
        line.data(None, None, kind, rock["push_in_air"])
        line.vectors(Vector(0, 0, rock["push_speed"] / FRAME_RATE), None)
    else:
        line.data(None, None, 0)
        line.vectors(Vector(0, rock["hop_speed"], rock["push_speed"]), None)


def breakable_rock(line: Line, rock: Table) -> None:
    line.data(number(rock["look"], otherwise=0))


def _power(line: Line, condition: Test) -> int | None:
    """The id of the entity that powers it, negated if that must be off."""
    match all_of(condition):
        case []:
            return -1
        case [Not(test)] if (found := line.entity_on(test)) is not None:
            return -found
    return line.entity_on(condition)


def rolling_rock(line: Line, rock: Table) -> None:
    line.data(rock["lands_first"], None, rock["cannon"], _power(line, rock["powered_when"]))
    delay = frames(rock["delay"]) if rock["cannon"] else rock["delay"]
    settings = Vector(rock["reset_below"], rock["size"][0] / 2, delay)
    line.vectors(vector(rock["velocity"]), settings, None)
    line.derived_keys["height",] = "size"


def spring(line: Line, spring: Table) -> None:
    line.data(spring["to"] is not None, spring["falling_only"], line.entity(spring["through"]))
    if spring["to"] is None:
        line.vectors(Vector(spring["launch_speed"] or 0, 0, 0), None, None)
    else:
        line.vectors(
            Vector(spring["arc"], 0, 0), of_spot(spring["to"]), Vector(spring["haste"], 0, 0)
        )


def wind(line: Line, wind: Table) -> None:
    line.data(_power(line, wind["powered_when"]))
    start, end = vector(wind["at"], wind["z"]), of_spot(wind["to"])
    if end and wind["to"]["z"] is None:
        end = end._replace(y=start.y)
    side = wind["height"]
    if end and is_upright(start, end) and not (line.is_released and wind["depth"] is None):
        side = wind["width"] if wind["depth"] is None else wind["depth"]
        line.derived_keys["yaw",] = "to"
    line.vectors(end, Vector(wind["speed"] / FRAME_RATE, wind["width"], side), None)


def geyser(line: Line, geyser: Table) -> None:
    line.data(
        geyser["look"] == "honey",
        _power(line, geyser["powered_when"]),
        geyser["on_water"],
        geyser["starts_sunk"],
        not geyser["freezes_in_ice_field"],
    )
    bobs = geyser["bob_period"] and (geyser["bob_height"] or line.states(("bob_period",)))
    pace = math.tau / geyser["bob_period"] if bobs else 0
    line.vectors(Vector(pace, geyser["bob_height"], frames(geyser["frozen_for"])))


def drip(line: Line, drip: Table) -> None:
    lifetime = drip["cube_lifetime"]
    line.data(
        frames(drip["interval"]),
        drip["cube_range"] or 0,
        lifetime is not None,
        frames(lifetime),
        drip["directions"] is not None,
    )
    line.vectors(of_shift(drip["range_offset"]), Vector(drip["push_speed"], drip["hop_speed"], 0))


def spawner(line: Line, spawner: Table) -> None:
    enemy, delay = line.entity(spawner["enemy"]), frames(spawner["delay"])
    line.data(enemy, spawner["skip_first_delay"], None, None, delay, -1)
    center = of_spot(spawner["around"]) or vector(spawner["at"], spawner["z"])
    if spawner["around"] and spawner["around"]["z"] is not None:
        center = center._replace(y=center.y - SPAWN_LIFT)
    across, deep = spawner["spread"]
    line.vectors(center, Vector(across, 0, deep))


def boomerang(line: Line, boomerang: Table) -> None:
    line.put("speed", boomerang["out_rate"])
    line.vectors(of_spot(boomerang["to"]))
