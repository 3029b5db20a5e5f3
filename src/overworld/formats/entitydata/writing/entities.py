"""The fields that any entity has: its place, its flags, its looks and its death."""

from functools import cache

from overworld.core.entity import EVERYWHERE
from overworld.core.entity.death import DEATHS, Death
from overworld.core.shapes import KeyPath
from overworld.core.vocabulary.conditions import AllOf, AnyOf, Not, Test
from overworld.formats.entitydata.codecs import Color, Vector
from overworld.formats.entitydata.entities import IN_EVERY_ROOM
from overworld.formats.entitydata.source import REGIONAL, Table, in_tiles
from overworld.formats.entitydata.vocabulary import DEATH_TYPES
from overworld.formats.entitydata.writing.characters import TYPES, put_character
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.meaning import all_of
from overworld.formats.entitydata.writing.objects import put_object
from overworld.formats.entitydata.writing.talk import put_talk
from overworld.formats.entitydata.writing.values import flag, flag_name, line_number, number, vector

_FIRST_LONE_LIMIT = 2
_TAKE_FLAG_ZERO = ("pressure_plate", "switch", "ice_switch", "water_switch")


def put_entity(line: Line, entity: Table) -> None:
    """Gather the fields for an entity that has been through `expanded`."""
    inside = entity["inside"]
    line.update(
        position=vector(entity["at"], entity["z"]),
        inside_id=IN_EVERY_ROOM if inside == EVERYWHERE else number(inside),
        tattle_id=line_number(entity["tattle"]),
        death_type=_death_types().get(entity["death"]) or _usual_death(entity),
    )
    _put_existence(line, entity)
    _put_activation_flag(line, entity)
    _put_looks(line, entity["appearance"])
    put_talk(line, entity)
    (put_character if entity["type"] in TYPES else put_object)(line, entity)


@cache
def _death_types() -> dict[Death, str]:
    return {in_tiles(DEATHS, name): name for name in DEATH_TYPES}


def _usual_death(entity: Table) -> str:
    return "SpinSmoke" if entity["type"] == "enemy" else "None"


def _put_existence(line: Line, entity: Table) -> None:
    parts = all_of(entity["exists_when"])
    barred = [part.part for part in parts if isinstance(part, Not)]
    names = map(flag_name, barred) if line.states(("exists_when",)) else entity.get("sets", ())
    regional = [found for name in names if (found := number(name, REGIONAL)) >= 0]
    line.put("regional_flag", regional[0] if regional else None)
    line.fill("requires", [flag(part) for part in parts if flag(part) >= 0], "exists_when")
    line.fill("limit", _limit(barred), "exists_when")


def _limit(barred: list[Test]) -> list[int]:
    """The limit slots. The entity is absent if a whole group of flags is set, or any negated
    flag."""
    lone = sorted(
        (flag(test) for test in barred if not isinstance(test, AllOf) and flag(test) >= 0),
        key=lambda one: one >= _FIRST_LONE_LIMIT,
    )
    groups = [[flag(part) for part in all_of(test)] for test in barred if isinstance(test, AllOf)]
    groups = [group for group in groups if group and min(group) >= 0]
    groups.sort(key=len, reverse=True)
    groups += ([one] for one in lone)
    return [*groups[0], *(-group[0] for group in groups[1:])] if groups else []


def _put_activation_flag(line: Line, entity: Table) -> None:
    if entity["type"] == "snare":  # Its flag has a slot of its own.
        return
    least = 0 if entity["type"] in _TAKE_FLAG_ZERO else 1
    names: dict[str, str | None] = {
        key: _first_flag(entity[key]) for key in ("held_when", "starts_on_when") if key in entity
    }
    names["mirror"] = entity.get("mirror")
    for key in ("fleeing_clears",) if entity["type"] in TYPES else ("sets",):
        names[key] = next((name for name in entity.get(key, ()) if number(name) >= least), None)
    shown: dict[KeyPath, float] = {(k,): number(n) for k, n in names.items() if number(n) >= least}
    line.tie("activation_flag", shown)


def _first_flag(test: Test) -> str | None:
    """The flag that a switch starts on by, apart from the mirror flag that it adds itself."""
    return flag_name(test.parts[0] if isinstance(test, AnyOf) and test.parts else test)


def _put_looks(line: Line, looks: Table) -> None:
    line.put("anim_id", number(looks["sprite"]))
    if bubble := looks["bubble"]:
        line.put("emoticon_offset", vector(bubble["offset"], bubble["up"]))
    if len(looks["tag_color"]) == len(Color._fields):
        line.put("tag_color", Color(*looks["tag_color"]))
    for slot, cue in enumerate(looks["emoticons"]):
        line.put(f"emoticons[{slot}]", (flag(cue["when"]), number(cue["show"])))
    if (block := looks["ice_block"]) and len(block["size"]) == len(Vector._fields):
        width, depth, height = block["size"]
        line.put("freeze_size", Vector(width, height, depth))
        line.put("freeze_offset", vector(block["offset"], block["up"]))
    if looks["shows_item"]:
        line.data(number(looks["shows_item"], "key_item:"))
    # The game swaps these two fields: each is used as the other's name suggests.
    line.update(bob_range=looks["bob_speed"], bob_speed=looks["bob_range"])
