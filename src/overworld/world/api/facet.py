"""What the parts of `World` share."""

from overworld.core.entity import Me
from overworld.core.errors import OverworldError, Problem, input_error, quoted, suggestion
from overworld.world.actor import Actor
from overworld.world.entity import Entity
from overworld.world.game import Game


class UnknownEntity(OverworldError, KeyError):
    """Also a KeyError, as `world[name]` looks like a dictionary."""


class Facet:
    _game: Game

    def _named(self, name: str) -> Actor:
        named = self._game.stage.by_name
        if not isinstance(name, str) or name not in named:
            raise UnknownEntity(
                Problem(f"no entity is named {quoted(name)}", suggestion(name, named))
            )
        return named[name]

    def _actor(self, entity: Me | str) -> Actor:
        if not isinstance(entity, Entity):
            return self._named(entity)  # type: ignore[arg-type]
        if entity._live.stage is not self._game.stage:
            raise input_error(
                "it belongs to another world", "Look it up by name.", entity=entity.name
            )
        return entity._actor

    def _present(self, entity: Me | str) -> Actor:
        actor = self._actor(entity)
        if not actor.handle.exists:
            raise input_error(
                "it is not in the world just now", "Test .exists first.", entity=actor.name
            )
        return actor
