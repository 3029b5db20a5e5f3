"""Who goes with whom."""

from overworld.characters.character import Character
from overworld.core.entity import Companion
from overworld.core.vocabulary.conditions import holds
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.game import Game
from overworld.world.travel.courses import doing_of


def leader_of(game: Game, actor: Actor) -> str | None:
    """The name of the one whom an actor follows when it is left to itself."""
    definition = actor.definition
    if not isinstance(definition, Character) or "dead" in actor.states:
        return None
    doing = doing_of(game, actor) if actor.row == GONE else actor.doing
    behavior = actor.forced or doing or definition.behavior_with(actor.notes)
    if not isinstance(behavior, Companion):
        return None
    facts = game.facts_on(game.origin_of(actor))
    return behavior.leader_now(actor.notes, lambda test: holds(test, facts))
