"""How saves spell what the code has since renamed. Renaming a saved name costs one line here."""

from typing import NamedTuple

from overworld.behaviors import anim_gate, fighting, hiding, lookout, standing, wandering
from overworld.characters.enemy import Enemy
from overworld.characters.player import Player
from overworld.objects import (
    boomerangs,
    cranks,
    doors,
    elements,
    exits,
    forces,
    pickups,
    plates,
    platforms,
    projectiles,
    rocks,
    spawners,
    switches,
    triggered,
    water,
    zones,
)
from overworld.scripts.interactions.locks import Lock

COLUMNS = {"goal_body": "target", "rng": "random", "speed": "pace", "target": "prey"}
ACTOR_FIELDS = {"footprint": "stamp", "waypoints": "legs"}
STATE_FIELDS = {"map": "stage", "scripts": "threads"}
MAP_FIELDS = {
    "floats": "reals",
    "ints": "wholes",
    "moved_objects": "resting",
    "next_decision": "next_turn",
}

# --- Format 1 kept the engine's names among the game's. These lists are frozen. ---

FORMAT1_AWARENESS = {
    "turn": "slot",
    "ticket": "slot_since",
    "spurned_at": "out_of_reach_at",
    "resolved_until": "ignores_until",
    "waking_range": "notice_range",
    "abandoned_at": "gave_up_at",
    "is_hemmed_in": "is_blocked",
    "rest": "cooldown",
}
"""Today's name for each field of a mind's state."""


class Names(NamedTuple):
    """Each is a list of words."""

    memory: str = ""
    timers: str = ""


FORMAT1_NAMES: dict[type, Names] = {
    Player: Names("dashed led", "dash"),
    Enemy: Names("ice respawned", "melt respawn"),
    Lock: Names("unlocked"),
    anim_gate.AnimGate: Names("anim_cooldown awaits_anim"),
    fighting.Charge: Names("assault", "rush stare"),
    fighting.Melee: Names("assault", "leap"),
    fighting.Shoot: Names("assault shots"),
    hiding.Disguise: Names("disguise"),
    lookout.Lookout: Names("spotted", "lookout"),
    standing.Turn: Names("turns"),
    wandering.Meander: Names("meander", "meander"),
    boomerangs.Boomerang: Names("cargo met", "fly"),
    cranks.Crank: Names("spun turning", "turn"),
    doors.Door: Names("pushed swing unlocked", "let_go opened recheck"),
    elements.IceSwitch: Names("seat", "ride spread"),
    elements.WaterSwitch: Names("filled", "flow"),
    exits.Entrance: Names("room"),
    forces.Spring: Names("cocked", "act"),
    forces.Wind: Names(timers="act"),
    pickups.Consumable: Names("spent"),
    pickups.DigSpot: Names("undermined"),
    pickups.Item: Names("settled", "offer"),
    pickups.Snare: Names("captive"),
    plates.PressurePlate: Names("lingers pressed spent", "release weigh"),
    platforms.Platform: Names("leg pause"),
    platforms.UnstablePlatform: Names("borne", "mend weigh"),
    projectiles.Projectile: Names("frames last", "fly"),
    rocks.Rock: Names("melting", "melt"),
    rocks.RollingRock: Names("crushing loading", "go watch"),
    spawners.Spawner: Names("has_waited phase radius", "due"),
    switches.Lever: Names("locked_until"),
    switches.Switch: Names("spent", "off"),
    triggered.DeferredZone: Names(timers="enter"),
    triggered.Triggered: Names(timers="lifetime"),
    water.Drip: Names("cube"),
    water.Geyser: Names("cubes depth in_field phase", "lift thaw"),
    water.IceCube: Names(timers="watch"),
    zones.MusicZone: Names(timers="listen"),
}
"""The keys and timers of an entity whose definition is, or holds, one of these."""
FORMAT1_BURROWER = Names("dug_at")
"""Of an entity with a behavior that `burrows`."""
FORMAT1_CHECKSUMMED = r"(leg|phases) [0-9a-f]{8}"
"""The keys and timers of a patrol, a sequence or a choice."""
FORMAT1_RUNTIME_TIMERS = """
    :distance :emote :asleep :attacking :dead :digging :disguised :dizzy :flying :frozen :hidden
    :interacting :invulnerable :on_ice :overridden :shielded :tattling :trapped
"""
FORMAT1_WORLD_MEMORY = "collected map:music_wishes map:outdoor_camera"
FORMAT1_EVENTS = """
    ability_used alert_changed arena_changed attacked battle_ended battle_started camera_changed
    checkpoint_reached crushed detected dialogue_ended died effect_started emoted fell flag_changed
    healed inside_changed interacted item_changed lured map_changed music_changed picked_up
    projectile_ended removed said save_requested script_started signaled spawn_failed spawned
    spotted state_changed struck switched water_changed
"""
