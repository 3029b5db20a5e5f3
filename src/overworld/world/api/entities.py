"""Finding, adding and removing entities."""

from collections.abc import Iterator
from typing import Any

from overworld.core import limits
from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, Me
from overworld.core.errors import input_error
from overworld.core.geometry.units import XY
from overworld.formats.borrowed_minds import with_borrowed_mind
from overworld.kernels import columns as c
from overworld.level.references import KnownNames, dangling, references_in
from overworld.level.report import key_text
from overworld.level.unit_mistakes import wrong_units_problem
from overworld.world import arguments
from overworld.world.actor import GONE
from overworld.world.api.facet import Facet
from overworld.world.arguments import argument
from overworld.world.atlas import warn
from overworld.world.entity import Entity
from overworld.world.explain import explain


class EntityMethods(Facet):
    def __getitem__(self, name: str) -> Entity:
        return self._named(name).handle

    def __contains__(self, name: object) -> bool:
        """Whether an entity of that name exists just now."""
        return isinstance(name, str) and self._game.stage.present(name) is not None

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.entities)

    @property
    def player(self) -> Entity:
        return self._game.stage.player.handle

    @property
    def entities(self) -> list[Entity]:
        """All but the player, in file order and then as spawned. Test `exists` before drawing."""
        return [actor.handle for actor in self._game.stage.actors[1:] if actor.row != GONE]

    def spawn(self, name: str | EntityDef = "", /, **options: Any) -> Entity:
        """Add an entity, with the keys of an `[[entity]]`. A name in use gets a suffix."""
        stage = self._game.stage
        given = ENTITY_TYPES.write(name) if isinstance(name, EntityDef) else {"name": name}
        table = with_borrowed_mind({**given, **options}, stage.level.folder)
        name = str(table.get("name", ""))
        if len(stage.by_name) > limits.ENTITIES:
            raise input_error(
                f"the map has its limit of {limits.ENTITIES:,} entities", "Remove some."
            )
        definition = argument("", stage.entity_shape, table, stage.reading, name)
        # It may name entities that are spawned after it, but no script can be added later.
        known = KnownNames(stage.by_name, stage.level.scripts, stage.level.folder)
        for reference in references_in(definition, ENTITY_TYPES):
            if reference.of == "script" and (fault := dangling(reference, known)):
                raise input_error(fault.cause, fault.fix, entity=name, key=key_text(fault.path))
        if note := wrong_units_problem(definition, stage.units.tile_size):
            warn(note)
        actor = stage.spawn(definition)
        self._game.raise_between_frames()
        return actor.handle

    def remove(self, entity: Me | str) -> None:
        """Take an entity out for good."""
        actor = self._actor(entity)
        if actor.name == PLAYER:
            raise input_error("the player cannot be removed", "Move it instead.")
        actor.stage.vanish(actor, for_good=True)
        self._game.raise_between_frames()

    def respawn(self, entity: Me | str = PLAYER) -> None:
        """Put an entity back at its `home`, which for the player is the respawn point."""
        actor = self._present(entity)
        actor.stage.control.send_home(actor, "sent")

    def nearby(self, point: XY, within: float, *, z: float | None = None) -> list[Entity]:
        """Those whose bodies come within a distance of a point, the player included. With `z`,
        only those that the player could touch if it stood at that height."""
        stage = self._game.stage
        space, scale = stage.space, stage.units.tile_size
        spot = stage.units.to_tiles(arguments.point("point", point))
        rows = space.rows_near(spot, arguments.number("within", within, arguments.AMOUNT) / scale)
        if z is not None:
            low = arguments.number("z", z) / scale
            high = low + space.real[c.HEIGHT][c.PLAYER_ROW]
            rows = [row for row in rows if space.span(row)[0] <= high and space.span(row)[1] >= low]
        return [stage.actors[row].handle for row in rows if stage.is_at_hand(stage.actors[row])]

    def explain(self, entity: Me | str) -> str:
        """What an entity is doing and why, and why it does or does not notice its target."""
        return explain(self._actor(entity))
