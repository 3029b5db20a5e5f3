"""A mind's part of `explain`: why it does or does not notice, with the sums."""

import math
from collections.abc import Iterator

from overworld.characters.character import Character
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.kernels.perception import hearing, sight
from overworld.minds.mind import Mind
from overworld.world.ai.attack_slots import BUDGET
from overworld.world.entity import handle_of
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.searches import Search

_FACTORS = ("nearness", "light", "pace", "angle", "wariness")
_FARTHEST_TOLD = 4
"""A noise's way round is measured up to so many times as far as it carries."""


def point_text(point: XY) -> str:
    return f"({number_text(point[0])}, {number_text(point[1])})"


def number_text(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


class MindReport:
    """The verdicts are the kernels' own. Only the wording is worked out here."""

    def __init__(self, sim: Simulation, actor: Actor, character: Character, mind: Mind) -> None:
        self._sim, self._actor, self._row = sim, actor, actor.row
        self._character, self._mind = character, mind

    def lines(self) -> Iterator[str]:
        yield from self._alertness()
        target = self._sim.senses.target_of(self._row)
        if target is None:
            yield f"target: none; it hunts {', '.join(self._character.hostile_to) or 'nobody'}"
        else:
            yield f"sight of {target.name}: {self._sight(target)}"
            yield from self._suspicion(target)
            yield f"smell of {target.name}: {self._smell(target)}"
        yield f"hearing: {self._hearing()}"

    def _alertness(self) -> Iterator[str]:
        sim, actor, mind = self._sim, self._actor, self._mind
        me, state, now = handle_of(sim, actor), actor.awareness, sim.map.timers.clock
        yield f"alert: {me.alert}"
        leash = sim.minds.leash_of(actor, self._character, mind)
        if mind.leash is not None:
            used = leash.distance_to_anchor(me.pos)
            yield f"leash: {number_text(used)} of {number_text(mind.leash)} used"
        if mind.soft_leash is not None:
            within = number_text(leash.engaging_range())
            yield f"soft leash: it goes only for a target within {within}"
        if state is None:
            return
        if state.alert in ("caution", "search") and state.spot:
            left = number_text(max(state.forgets_at - now, 0) / FRAME_RATE)
            yield f"last known position: {point_text(state.spot)}, forgotten in {left} s"
        if search := sim.searches.of(actor):
            yield self._sweep(search)
        if state.thwarted_since is not None:
            seconds = number_text((now - state.thwarted_since) / FRAME_RATE)
            yield f"It has had no way to get at {state.target} for {seconds} s."
        whom = state.target or "what it heard"
        if state.is_cut_off:
            yield f"It will not chase {whom} again until there is a way to them."
        elif state.out_of_reach_at is not None:
            yield f"It will not chase {whom} again until they come within its leash."
        elif state.is_stalemate:
            yield f"It has given up twice, and will not chase {whom} until they move."
        elif now < state.ignores_until:
            left = number_text((state.ignores_until - now) / FRAME_RATE)
            yield f"It has given up for {left} s more."
        if state.slot != "none":
            yield f"attack slot: {state.slot}; {sim.attack_slots.spent(actor)} of {BUDGET} taken"
        for change in state.history:
            yield f"frame {change.frame}: {change.old} -> {change.new}, as {change.cause}"

    def _sweep(self, search: Search) -> str:
        name, from_tiles = self._actor.name, self._sim.units.from_tiles
        line = f"sweep: {len(search.places)} places are left to look at"
        if place := search.members[name]:
            line += f"; next {point_text(from_tiles(*place))}"
        others = [other for other in search.members if other != name]
        return f"{line}; with {', '.join(others)}" if others else line

    def _suspicion(self, target: Actor) -> Iterator[str]:
        senses, row, mind = self._sim.senses, self._row, self._mind
        if not mind.notice_time:
            return
        suspicion = senses.suspicion(self._actor)
        line = f"suspicion: {suspicion:.2g}"
        if suspicion < 1 and senses.sight_test(row, target.row) == sight.IN_VIEW:
            factors = senses.suspicion_factors(row, target.row)
            terms = " x ".join(f"{n} {it:.2g}" for n, it in zip(_FACTORS, factors, strict=True))
            rate = math.prod(factors) / mind.notice_time
            line += f", rising by {rate:.2g} a second ({terms} / {mind.notice_time:g} s)"
        elif 0 < suspicion < 1:
            line += ", draining"
        yield line
        if frames := senses.wary_frames_left(row):
            yield f"It is wary for {number_text(frames / FRAME_RATE)} s more."

    def _offset(self, x: float, y: float, z: float) -> tuple[float, float, float]:
        """A place's distance in the game's units, and its degrees to the side and up or down."""
        bodies, row = self._sim.bodies, self._row
        (own_x, own_y), (face_x, face_y) = bodies.position(row), bodies.facing(row)
        dx, dy, dz = x - own_x, y - own_y, z - bodies.z(row)
        aside = math.degrees(math.atan2(abs(dx * face_y - dy * face_x), dx * face_x + dy * face_y))
        steep = math.degrees(math.atan2(abs(dz), math.hypot(dx, dy)))
        return math.hypot(dx, dy, dz) * self._sim.units.tile_size, aside, steep

    def _offset_of(self, other: Actor) -> tuple[float, float, float]:
        return self._offset(*self._sim.bodies.position(other.row), self._sim.bodies.z(other.row))

    def _sight(self, target: Actor) -> str:
        mind = self._mind
        if not mind.sight:
            return "no, it has no sight"
        gap, aside, steep = self._offset_of(target)
        away = f"{number_text(gap)} away"
        too_steep = _off(steep, mind.sight_angle_vertical)
        verdict = self._sim.senses.sight_test(self._row, target.row)
        if verdict != sight.IN_VIEW and self._sim.senses.can_feel(self._row, target.row):
            return f"yes, by touch, {away}"
        if verdict == sight.TOO_DARK:
            light = self._sim.lighting.on(target.row)
            reach, name = number_text(mind.sight * light), target.name
            whom = "the player" if target is self._sim.game.player else name
            return f"no, light {light:.2g} shortens sight to {reach}; {whom} is {away}"
        if verdict == sight.IN_HIDING:
            spot = self._sim.map.actors[self._sim.queries.hiding_spot_of(target.row)]
            return f"no, {away}, but inside the hiding spot {spot.name!r}"
        if verdict == sight.OFF_TO_THE_SIDE and aside <= mind.sight_angle / 2:
            return f"no, {away}, but outside a strip {number_text(mind.sight_width or 0)} wide"
        if verdict == sight.HIDDEN:
            return f"no, {away}, but behind {self._blocker(target)}"
        return {
            sight.IN_VIEW: f"yes, {away}",
            sight.TOO_FAR: f"no, {away}, and it sees {number_text(mind.sight)}",
            sight.OFF_TO_THE_SIDE: f"no, {away}, but {_off(aside, mind.sight_angle)}",
            sight.TOO_STEEP: f"no, {away}, but {too_steep} vertically",
            sight.SLEEPS: f"no, {away}, but it is asleep",
            sight.CONCEALED: f"no, {away}, but underground, hidden or dead",
        }[verdict]

    def _blocker(self, target: Actor) -> str:
        ray = self._sim.queries.line_of_sight(self._row, target.row)
        if box := self._sim.map.actor_at(ray.box):
            return f"the {handle_of(self._sim, box).type} {box.name!r}"
        kind, (x, y) = self._sim.queries.blocker_of(ray)
        corner = self._sim.units.from_tiles(x // 1, y // 1 + self._sim.units.y_up)
        return f"{'the wall' if kind == 'wall' else 'high ground'} at {point_text(corner)}"

    def _smell(self, target: Actor) -> str:
        if not self._mind.smell:
            return "no, it has no sense of smell"
        away = f"{number_text(self._offset_of(target)[0])} away"
        if self._sim.senses.can_smell(self._row, target.row):
            return f"yes, {away}"
        if "dead" in target.states:
            return f"no, {away}, but dead"
        return f"no, {away}, and it smells {number_text(self._mind.smell)}"

    def _hearing(self) -> str:
        mind, recent = self._mind, self._sim.noises.recent
        if not mind.hearing and not mind.hearing_bonus:
            return "no, it has no hearing"
        if not recent:
            return f"nothing to hear; an ordinary noise would carry {number_text(mind.earshot())}"
        frame, noise = recent[-1]
        gap, aside, steep = self._offset(noise.x, noise.y, noise.z)
        scale = self._sim.units.tile_size
        limit = max(mind.earshot(noise.loudness) * _FARTHEST_TOLD, gap) / scale + 1
        verdict, way = self._sim.noises.hearing_test(self._row, noise, limit)
        carries, cut = number_text(mind.earshot(noise.loudness)), number_text(mind.sound_cut)
        is_aside = aside > mind.hearing_angle / 2
        off = (
            _off(aside, mind.hearing_angle)
            if is_aside
            else _off(steep, mind.hearing_angle_vertical)
        )
        what = (
            f"the noise of frame {frame} (loudness {noise.loudness:.2g}) is {number_text(gap)} away"
        )
        if way is None:
            what += " behind walls, with no short way round"
        elif number_text(way * scale) != number_text(gap):
            what += f", which is {number_text(way * scale)} round walls and through doors"
        maker = self._sim.map.by_name.get(noise.by or "")
        is_character = maker and maker.definition.body_class != "object"
        if maker and is_character and not self._sim.senses.hunts(self._row, maker.row):
            return f"no, {what}, but it does not hunt {noise.by}, who made it"
        return {
            hearing.HEARD: f"yes, {what}",
            hearing.TOO_QUIET: f"no, {what}, but under its sound cut of {cut}",
            hearing.TOO_FAR_TO_HEAR: f"no, {what}, and carries {carries}",
            hearing.OUTSIDE_HEARING: f"no, {what}, but {off}",
        }[verdict]


def _off(degrees: float, cone: float) -> str:
    return f"{degrees:.0f}° off a {cone / 2:g}° half-cone"
