"""Flags, items, dialogue and scripts."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from overworld.characters.character import Character
from overworld.core import shapes
from overworld.core.entity import PLAYER, STEPS, Me, Step, compile_script
from overworld.core.errors import input_error, quoted
from overworld.core.vocabulary.conditions import CONDITION, holds
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import Call, Plan, Run, Say
from overworld.core.vocabulary.states import Skill
from overworld.level.references import KnownNames, Reference, dangling
from overworld.world import interaction
from overworld.world.actor import Actor
from overworld.world.api.facet import Facet
from overworld.world.arguments import argument
from overworld.world.entity import Entity
from overworld.world.executor import checked, is_order
from overworld.world.flags import Flags
from overworld.world.interaction import Tile
from overworld.world.inventory import Inventory
from overworld.world.talk import Dialogue


class StoryMethods(Facet):
    @property
    def interact_target(self) -> Entity | Tile | None:
        """What the interact key would act on now, for showing a prompt."""
        game = self._game
        target = interaction.target_of(game.stage) if game.player_is_free else None
        return target.handle if isinstance(target, Actor) else target

    def interact(self, entity: Me | str) -> None:
        """Use an entity as the key would, wherever the player is."""
        actor = self._present(entity)
        interaction.interact(actor.stage, actor)
        self._game.raise_between_frames()

    def touch(self, entity: Me | str, by: Me | str = PLAYER) -> None:
        """Have a body brush against an entity, wherever the two are."""
        game, actor, body = self._game, self._present(entity), self._present(by)
        if isinstance(actor.definition, Character):
            game.stage.control.touch(actor, began=True)
        else:
            game.stage.touches.tell_touched(body, actor)
            if body not in game.stage.touches.on_box.get(actor, ()):
                game.stage.touches.tell_left([(body, actor)])
        game.raise_between_frames()

    @property
    def inventory(self) -> Inventory:
        """What the player owns, by item. Money is the item `money`."""
        return self._game.inventory

    @property
    def memory(self) -> dict[str, Any]:
        """What belongs to no one entity, as JSON values. Saves keep it. Keys that begin
        with `map:` are dropped on leaving the map."""
        return self._game.memory

    @property
    def held_ability(self) -> Skill | None:
        """The ability whose key is down."""
        return self._game.keys.ability

    @property
    def detected(self) -> list[Entity]:
        """What the player's detector signals, while its `detector_when` holds."""
        if not self.holds(self._game.player.detector_when):
            return []
        return [
            entity
            for entity in self._game.world.entities
            if entity.exists and (definition := entity.definition).detectable
            if entity.distance_to(self._game.stage.player.handle)
            < (definition.detectable_within or math.inf)
            if definition.hides_something(entity, self._game.world)
        ]

    def tattle(self, entity: Me | str) -> str | None:
        """Show an entity's tattle text, if it has any, and return it."""
        text = self._actor(entity).definition.tattle
        if text is not None:
            begin, end = (
                Call("state.set", {"state": "tattling", "value": v}) for v in (True, False)
            )
            plan: Plan = [begin, Say(text), end]
            self.run_script(plan, self._game.stage.player.handle)
        return text

    @property
    def flags(self) -> Flags:
        return self._game.flags

    def holds(self, condition: Any) -> bool:
        """Whether a condition, written as in a level, holds."""
        return holds(argument("condition", CONDITION, condition), self._game)

    @property
    def dialogue(self) -> Dialogue | None:
        """The line that is showing, if any."""
        return self._game.talk.line

    def choose(self, choice: int | str) -> None:
        """Answer the line that is showing, by a choice's number from 0 or by its text."""
        self._game.talk.choose(choice)
        self._game.raise_between_frames()

    def run_script(
        self, script: str | Sequence[Step] | Plan, owner: Me | str | None = None
    ) -> None:
        """Start one of the level's scripts, some steps, or a plan. `owner` speaks and moves."""
        game = self._game
        actor = None if owner is None else self._actor(owner)
        if isinstance(script, str):
            known = KnownNames((), game.stage.level.scripts, Path())
            if fault := dangling(Reference((), "script", script), known):
                raise input_error(fault.cause, fault.fix)
            plan = checked(Run(script))
        elif isinstance(script, Sequence) and all(map(is_order, script)):
            plan = checked(script)
        elif isinstance(script, Sequence) and all(isinstance(step, Step) for step in script):
            plan = compile_script(tuple(step for step in script if isinstance(step, Step)))
        else:
            plan = compile_script(
                argument("script", shapes.ListOf(STEPS), script, game.stage.reading)
            )
        game.scripts.start(plan, actor, face_to_face=game.is_interacting)
        self._game.raise_between_frames()

    def emit(self, event: Event) -> None:
        """Add an event to those that the current or next step returns."""
        if not isinstance(event, Event):
            raise input_error(f"{quoted(event)} is not an event", "Derive its class from Event.")
        self._game.emit(event)
