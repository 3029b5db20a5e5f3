"""Who goes with whom."""

from overworld.characters.character import Character
from overworld.core.entity import Companion, Me
from overworld.world.state.actor import Actor


def leader_of(actor: Actor, me: Me) -> str | None:
    """The name of the one whom an actor on the running map follows when it is left to itself."""
    definition = actor.definition
    if not isinstance(definition, Character) or "dead" in actor.states:
        return None
    behavior = actor.forced or actor.doing or definition.default_behavior(me)
    return behavior.leader_of(me) if isinstance(behavior, Companion) else None
