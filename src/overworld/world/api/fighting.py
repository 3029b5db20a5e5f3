"""Noises, hits, deaths and battles."""

from collections.abc import Sequence

from overworld.core import shapes
from overworld.core.entity import PLAYER, Me
from overworld.core.geometry.units import XY
from overworld.core.schema.definition import shape_of
from overworld.core.vocabulary.states import ANY_ABILITY, Ability, Advantage, BattleResult
from overworld.kernels import columns as c
from overworld.world import arguments, violence
from overworld.world.api.facet import Facet
from overworld.world.arguments import argument
from overworld.world.entity import Entity
from overworld.world.noises import Noise
from overworld.world.violence import Battle

_ABILITY = shapes.OneOf(ANY_ABILITY)


class FightingMethods(Facet):
    def noise(self, at: XY, loudness: float = 1.0, *, by: Me | str | None = None) -> None:
        """Make a noise, which minds hear on the next frame. Loudness 1 is an ordinary one.

        If a character made it, only those that hunt its team take notice.
        """
        stage = self._game.stage
        x, y = stage.units.to_tiles(arguments.point("at", at))
        loudness = arguments.number("loudness", loudness, arguments.AMOUNT)
        source = None if by is None else self._actor(by)
        z = stage.space.real[c.Z][source.row] if source else stage.space.terrain.at(x, y)[1]
        stage.noises.add(Noise(x, y, z, loudness, source.name if source else None))

    def hit(
        self,
        target: Me | str,
        ability: Ability = "strike",
        *,
        by: Me | str = PLAYER,
        origin: XY | None = None,
    ) -> bool:
        """Land a blow, from where `by` is or from `origin`. Returns whether it could land."""
        ability = argument("ability", _ABILITY, ability)
        origin = None if origin is None else arguments.point("origin", origin)
        landed = violence.hit(self._game, self._actor(target), ability, self._actor(by), origin)
        self._game.raise_between_frames()
        return landed

    def kill(self, entity: Me | str) -> None:
        """Play an entity's death, after which it drops its loot and is removed."""
        violence.kill(self._game, self._actor(entity))
        self._game.raise_between_frames()

    def revive(self, name: str, *, at: XY | None = None, z: float | None = None) -> Entity:
        """Bring back one that is dead, or one of the level's that was removed, at home or `at`."""
        at = None if at is None else arguments.point("at", at)
        z = None if z is None else arguments.number("z", z)
        actor = violence.revive(self._game, name, at, z)
        self._game.raise_between_frames()
        return actor.handle

    @property
    def battle(self) -> Battle | None:
        """The turn-based battle that holds the world, if any."""
        return self._game.battle

    def start_battle(
        self, entity: Me | str, enemies: Sequence[str], advantage: Advantage | None = None
    ) -> None:
        """Hold the world for a battle, as an enemy's touch does. One at a time."""
        enemies = argument("enemies", shapes.ListOf(shapes.Text()), enemies)
        advantage = argument("advantage", shape_of(Advantage | None), advantage)
        violence.start_battle(
            self._game, Battle(self._actor(entity).name, tuple(enemies), advantage)
        )

    def end_battle(self, result: BattleResult, *, money: int = 0) -> None:
        """Say how it went: `won`, `fled` or `enemy_fled`. A beaten enemy drops the money."""
        result = argument("result", shape_of(BattleResult), result)
        violence.end_battle(self._game, result, argument("money", shapes.Int(0), money))
        self._game.raise_between_frames()
