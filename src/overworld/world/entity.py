"""The handle through which games and behaviors see an entity."""

import math
from typing import Any

from overworld.characters.character import Character
from overworld.core import rng, shapes
from overworld.core.entity import BEHAVIORS, Behavior, Outcome
from overworld.core.entity.appearance import Cue
from overworld.core.errors import input_error
from overworld.core.geometry.trig import unit_vector
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.events import Alert
from overworld.core.vocabulary.orders import Plan
from overworld.core.vocabulary.states import STATES, State
from overworld.kernels import columns as c
from overworld.kernels.borrowed import random_in_disc
from overworld.world import arguments, moves
from overworld.world.actor import Control
from overworld.world.body import Body
from overworld.world.executor import checked

_EMOTICON_HEIGHT, _EMOTICON_DEPTH = 2.0, 15.0
_SECONDS = shapes.Seconds(0)
_STATE = shapes.OneOf(STATES)
_BEHAVIOR = shapes.Nullable(BEHAVIORS)


class Entity(Body):
    """One entity, in the game's units.

    Once it is removed, or its map is left, only `name`, `type`, `props`, `definition`, `exists`
    and `active` can be read. The rest raise, and the handle never comes to mean another entity.
    """

    __slots__ = ()

    @property
    def alert(self) -> Alert:
        """`idle`, `caution`, `found`, `battle`, `search` or `home`."""
        awareness = self._live.awareness
        return awareness.alert if awareness else "idle"

    @property
    def on(self) -> bool:
        """A plate is pressed, a door is open. Conditions read it as `{ on = NAME }`."""
        return self._live.on

    @on.setter
    def on(self, value: bool) -> None:
        self._live.stage.switch(self._actor, bool(value))

    @property
    def standing_on(self) -> "Entity | None":
        """The object that carries it."""
        stage = self._actor.stage
        support = stage.actor_at(stage.space.whole[c.SUPPORT][self._row])
        return support.handle if support else None

    @property
    def touching(self) -> "list[Entity]":
        """The bodies in contact with this object, of the classes that it feels."""
        return [body.handle for body in self._live.stage.touches.on_box.get(self._actor, ())]

    @property
    def memory(self) -> dict[str, Any]:
        """What its behavior or type remembers, as JSON values. Saves keep it."""
        return self._live.memory

    @property
    def outcome(self) -> Outcome | None:
        """How the last plan of whatever is now planning ended. None if that has just taken over."""
        return self._live.outcome

    def random(self, least: float = 0.0, most: float = 1.0) -> float:
        """The next number of this entity's own stream, which saves and replays keep."""
        states, row = self._actor.stage.space.whole[c.RANDOM], self._row
        states[row], share = rng.draw(states[row])
        return least + (most - least) * share

    def random_point(self, around: XY, within: float) -> XY:
        """Any point of a disc, with equal chance."""
        stage, row = self._actor.stage, self._row
        dx, dy = stage.units.mirrored(*random_in_disc(stage.space.table.wholes, row))
        return around[0] + dx * within, around[1] + dy * within

    def tether(self, within: float | None) -> None:
        """Go no farther than this from home, until something else takes control."""
        reach = None if within is None else arguments.number("within", within, arguments.AMOUNT)
        self._live.stage.bodies.tether(self._row, self.home, reach)

    def replan(self) -> None:
        """Drop the current plan, and ask for a new one."""
        actor = self._live
        if actor.control < Control.STUNNED:
            actor.stage.game.executor.interrupt(actor)
            actor.outcome = None
            actor.stage.control.wake(actor)

    def after(self, seconds: float | None, timer: str) -> None:
        """Call its type's `timer` hook later. No time cancels the timer of that name."""
        actor = self._live
        if (frames := _frames(seconds)) is None:
            actor.timers.pop(timer, None)
        else:
            actor.stage.timers.set(actor, str(timer), actor.stage.timers.clock + frames)

    @property
    def age(self) -> int:
        """Frames since it appeared."""
        stage = self._actor.stage
        return int(stage.game.frame - stage.space.whole[c.BORN][self._row])

    @property
    def in_range(self) -> bool:
        """Whether the player is within its `near_range`."""
        return self._live.in_range

    @property
    def is_busy(self) -> bool:
        """Whether it is carrying out a plan."""
        return bool(self._live.stack)

    @property
    def prompt(self) -> str | None:
        """The icon to show while it is the interact key's target, such as `talk` or `check`."""
        definition = self.definition
        if not definition.usable:
            return None
        interaction = definition.interaction
        if interaction is None:
            return "talk"
        return (
            interaction.prompt if interaction.available(self, self._live.stage.game.world) else None
        )

    @property
    def control(self) -> str:
        """Who gives it orders: `dying`, `script`, `stunned`, `forced`, `mind`, `near`, `default`,
        or `nobody`."""
        return self._live.control.name.lower()

    @property
    def behavior(self) -> Behavior | None:
        """The behavior that is in control, if one is."""
        return self._live.stage.control.behavior_of(self._actor)

    @property
    def states(self) -> frozenset[State]:
        """Such as `dizzy`, `frozen`, `attacking` or `digging`."""
        actor = self._live
        if actor.row == c.PLAYER_ROW and actor.stage.game.player_is_held:
            return actor.states | {"interacting"}
        return actor.states

    @property
    def visible(self) -> bool:
        """Whether to draw it."""
        actor = self._actor
        if not self.exists or "hidden" in actor.states:
            return False
        shows_outdoors = not actor.stage.inside and not actor.definition.hidden_outside
        return shows_outdoors or actor.stage.is_at_hand(actor)

    @property
    def anim(self) -> str | None:
        """Its animation state: the one assigned, or else the one that its appearance picks."""
        return self._live.anim or self._cue(self.definition.appearance.anims)

    @anim.setter
    def anim(self, value: str | None) -> None:
        actor, name = self._live, None if value is None else str(value)
        if name != actor.anim:
            actor.anim = name
            if behavior := self.behavior:
                actor.stage.game.call(actor, behavior.animated)

    @property
    def emote(self) -> str | None:
        """The bubble over its head: one that is being shown, or else one that flags pick."""
        actor, looks = self._live, self.definition.appearance
        if actor.emote is not None or not looks.emoticons:
            return actor.emote
        world = actor.stage.game.world
        player, scale = world.player, world.tile_size
        is_near = abs(player.z - self.z) < _EMOTICON_HEIGHT * scale
        is_near &= abs(player.pos[1] - self.pos[1]) < _EMOTICON_DEPTH * scale
        if not (is_near or looks.emotes_from_afar) or world.interact_target is self:
            return None
        return self._cue(looks.emoticons)

    @property
    def hover(self) -> float:
        """How high over its feet to draw it."""
        return self._length(c.HOVER)

    @hover.setter
    def hover(self, value: float) -> None:
        stage = self._actor.stage
        stage.space.real[c.HOVER][self._row] = (
            arguments.number("hover", value) / stage.units.tile_size
        )

    @property
    def bob(self) -> float:
        """How much higher still its bobbing has it just now."""
        looks = self.definition.appearance
        radians = looks.bob_speed * self._live.stage.timers.clock / FRAME_RATE
        return (
            0.0 if self._has(c.STUNNED) else looks.bob_range * unit_vector(math.degrees(radians))[1]
        )

    @property
    def touch_cooldown(self) -> float:
        """Seconds until its touch can start a battle again. They pass only while it is active."""
        return float(self._actor.stage.space.whole[c.COOLDOWN][self._row] / FRAME_RATE)

    @touch_cooldown.setter
    def touch_cooldown(self, value: float) -> None:
        frames = frames_in(arguments.number("touch_cooldown", value, _SECONDS))
        self._actor.stage.space.whole[c.COOLDOWN][self._row] = frames
        self._actor.stage.space.set_status(self._row, c.COOLING, frames > 0)

    def set_state(self, state: State, value: bool = True, *, seconds: float | None = None) -> None:
        """Put it into a state, for a time or until further notice, or take it out."""
        state = arguments.argument("state", _STATE, state)
        if state == "dead":
            raise input_error("death is more than a state", "Use world.kill and world.revive.")
        self._live.stage.states.set(self._actor, state, bool(value), _frames(seconds))

    def show_emote(self, emote: str | None, seconds: float | None = None) -> None:
        """Put a bubble over its head, or with None take it away."""
        name = None if emote is None else str(emote)
        self._live.stage.states.show_emote(self._actor, name, _frames(seconds))

    def force_behavior(self, behavior: Any) -> None:
        """Run this behavior, written as in a level, in place of its own. None ends that."""
        actor, stage = self._live, self._actor.stage
        if not isinstance(actor.definition, Character):
            raise input_error(
                "only a character has behaviors", "Use run instead.", entity=self.name
            )
        forced = arguments.argument("behavior", _BEHAVIOR, behavior, stage.reading, self.name)
        if actor.control == Control.FORCED:
            stage.control.hand_over(actor, Control.NOBODY)
        actor.forced = forced
        stage.control.review(actor)

    def commit(self) -> None:
        """Finish the plan that is being made, even if the player goes in or out of range."""
        self._live.is_committed = True

    def run(self, plan: Plan) -> None:
        """Carry out these orders now, in place of its current plan. Then it plans as usual."""
        game = self._live.stage.game
        game.stage.control.run(self._actor, checked(plan))
        game.raise_between_frames()

    def _cue(self, cues: tuple[Cue, ...]) -> str | None:
        game = self._actor.stage.game
        return next((cue.show for cue in reversed(cues) if holds(cue.when, game)), None)


def _frames(seconds: float | None) -> int | None:
    return (
        None
        if seconds is None
        else moves.frames_for(arguments.number("seconds", seconds, _SECONDS))
    )
