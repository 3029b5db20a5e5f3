"""Evidence: what each mind has seen of bodies, doors, lights and loot, and what it finds amiss."""

import numpy as np

from overworld.characters.character import Character
from overworld.core.entity import Clue, EntityDef
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, Ints
from overworld.kernels.perception import evidence
from overworld.minds.perception import Evidence
from overworld.world.ai.lighting import Lighting
from overworld.world.hooks import Hooks
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map

_BITS = {"bodies": c.BODY_CLUE, "doors": c.DOOR_CLUE, "lights": c.LIGHT_CLUE, "loot": c.LOOT_CLUE}
_CHANGES = ("doors", "lights", "loot")
"""These are amiss only to one who has seen them otherwise."""
_SEEN = "clues"
"""In a watcher's notes: whether each thing was amiss when it last saw it."""


class Clues:
    def __init__(self, hooks: Hooks, map_: Map, lighting: Lighting) -> None:
        self._hooks, self._map, self._table, self._lighting = hooks, map_, map_.table, lighting
        self._found: Ints = np.zeros(0, np.int64)
        self._gaps: FloatTable | None = None
        self.is_watched = False
        """Whether any mind that looks out for evidence has come onto the map."""

    def configure(self, actor: Actor) -> None:
        ints, kind = self._table.ints, _kind_of(actor.definition)
        ints[c.CLUE][actor.row] = 0 if kind is None else _BITS.get(kind, c.OTHER_CLUE)
        for noticed in _notices(actor):
            ints[c.NOTICES][actor.row] |= _BITS.get(noticed, c.OTHER_CLUE)
            self.is_watched = True

    def scan(self, awake: Ints, count: int) -> None:
        evidence.scan(self._map.arrays, awake, count, *self._arrays())

    def note_gone(self, actor: Actor) -> None:
        """An entity's life ends. Loot leaves a gap, and anything else can be noticed anew."""
        kind, table = _kind_of(actor.definition), self._table
        if not self.is_watched or kind is None:
            return
        watchers = map(self._map.actor_at, table.rows_with(c.NOTICES, -1))
        memories = [
            it.notes[_SEEN] for it in watchers if it and actor.name in it.notes.get(_SEEN, ())
        ]
        if kind == "loot" and memories:
            x, y, z = (table.floats[axis][actor.row] for axis in (c.X, c.Y, c.Z))
            self._map.missing[actor.name], self._gaps = (x, y, z), None
            return
        for seen in memories:
            del seen[actor.name]

    def note_back(self, actor: Actor) -> None:
        if actor.name in self._map.missing:
            del self._map.missing[actor.name]
            self._gaps = None

    def look(self, watcher: Actor) -> tuple[Evidence, ...]:
        """Take note of the clues in view. Returns those that are newly amiss."""
        self._lighting.look_anew()
        m, kinds, (gaps, found) = self._map.arrays, _notices(watcher), self._arrays()
        count = evidence.clues_in_view(m, watcher.row, evidence.list_clues(m), gaps, found)
        news = []
        for clue, is_amiss in map(self._described, found[:count].tolist()):
            if clue.kind in kinds:
                seen = watcher.notes.setdefault(_SEEN, {})
                if is_amiss and not seen.get(clue.name, clue.kind in _CHANGES):
                    news.append(clue)
                seen[clue.name] = is_amiss
        return tuple(news)

    def _described(self, found: int) -> tuple[Evidence, bool]:
        if found < 0:
            name, (x, y, _) = list(self._map.missing.items())[-1 - found]
            return Evidence(name, "loot", self._map.units.from_tiles(x, y)), True
        actor = self._map.actors[found]
        thing, handle = actor.definition, self._hooks.handles[actor]
        is_amiss = not isinstance(thing, Clue) or thing.is_amiss(handle)
        return Evidence(actor.name, str(_kind_of(thing)), handle.pos), is_amiss

    def _arrays(self) -> tuple[FloatTable, Ints]:
        if self._gaps is None:
            self._gaps = np.array(list(self._map.missing.values()), float).reshape(-1, len("xyz"))
        if len(self._found) < (room := self._table.capacity + len(self._gaps)):
            self._found = np.zeros(room, np.int64)
        return self._gaps, self._found


def _kind_of(definition: EntityDef) -> str | None:
    if isinstance(definition, Clue):
        return definition.clue_kind()
    return None if definition.body_class == "object" else "bodies"


def _notices(actor: Actor) -> tuple[str, ...]:
    definition = actor.definition
    return definition.mind.notices if isinstance(definition, Character) and definition.mind else ()
