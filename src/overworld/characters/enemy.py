"""Enemies: they start battles, and can be dazed, frozen, killed and brought back."""

from typing import Any, ClassVar

from overworld.characters.character import Character
from overworld.characters.player import Player
from overworld.core.entity import (
    Behavior,
    BodyClass,
    Me,
    Scene,
    Wired,
    notes_of,
    register,
    set_timer,
)
from overworld.core.entity.death import Death
from overworld.core.entity.loot import Loot, drop
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS, Tiles
from overworld.core.schema.fields import Count, Distance, Duration, FlagName, ScriptName, Speed
from overworld.core.vocabulary.conditions import NEVER, Condition
from overworld.core.vocabulary.orders import Glide, Launch, Wait
from overworld.core.vocabulary.states import Advantage, BattleResult, Hit

_EMOTE_SECONDS = 70 / FRAME_RATE
_USUAL_DIZZINESS = 2.0
_HARMLESS_FRAMES = 20
_TOUCH_COOLDOWN = 30 / FRAME_RATE
_SHIELD_DIZZINESS = 100 / FRAME_RATE
_BOOMERANG_SHARE = 80 / 120
_MOST_FRAMES_ALOFT = 300
_SLIDE_SECONDS = 0.25
_RESPAWN_LIFT = 0.5


@register("enemy")
class Enemy(Character):
    """A monster or a guard. With a mind it chases and attacks; with `battle` a touch is a fight."""

    body_class: ClassVar[BodyClass] = "enemy"
    mass: ClassVar[float] = 1.0

    battle: tuple[str, ...] = ()
    """The foes in the turn-based battle that starts when the player touches the enemy."""
    instead_of_battle: ScriptName | None = None
    """A script that a touch runs in place of the battle."""
    feeble_when: Condition = NEVER
    """While this holds, a touch kills the enemy with no battle."""
    dizzy_time: Duration | None = None
    """How long a strike or a dash dazes the enemy. A boomerang dazes for two thirds of that. Left
    out, it is two seconds, but an enemy with a mind is neither dazed nor thrown."""
    knockback: Speed = Tiles(5.0)
    """How fast a strike or a dash throws the enemy back."""
    knock_up: Speed = Tiles(13.5)
    """How fast a strike or a dash throws the enemy up. With 0, it slides for a quarter second."""
    knock_range: Distance | None = None
    """Hits throw the enemy no farther than this from home."""
    freezable: bool = True
    """Whether the enemy can be frozen."""
    freeze_time: Duration = 5.0
    """How long the enemy stays frozen."""
    long_freeze_time: Duration = 10.0
    """How long the enemy stays frozen while the player's `long_freeze_when` holds."""
    freezes_long: bool = False
    """The enemy always stays frozen for `long_freeze_time`."""
    settle_time: Duration = 0.0
    """The enemy stands still for this long after it appears."""
    drops: tuple[Loot, ...] = ()
    """The enemy drops one of these, picked at random, when it dies."""
    drop_blanks: Count = 0
    """How many blanks, which drop nothing, are added to `drops` for that pick."""
    sure_drop: Loot | None = None
    """Loot that is always dropped in place of `drops`, and that never fades."""
    drop_lifetime: Duration | None = 10.0
    """How long a drop lies before it vanishes."""
    fleeing_clears: tuple[FlagName, ...] = ()
    """The flags that are cleared when the player flees from the enemy's battle."""
    respawn_after: Duration | None = None
    """The enemy comes back at home this long after dying, and drops nothing."""
    respawn_behavior: Behavior | None = None
    """The enemy's `behavior` after a respawn."""
    respawn_death: Death | None = None
    """The enemy's `death` after a respawn."""

    @property
    def reacts_to_touch(self) -> bool:
        return bool(self.battle or self.instead_of_battle)

    @property
    def _dizziness(self) -> float:
        usual = 0.0 if self.mind else _USUAL_DIZZINESS
        return usual if self.dizzy_time is None else self.dizzy_time

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        if self.settle_time and "respawned" not in notes_of(me):
            me.set_state("overridden", seconds=self.settle_time)

    def behavior_with(self, notes: dict[str, Any]) -> Behavior:
        return ("respawned" in notes and self.respawn_behavior) or self.behavior

    def wired_behaviors(self) -> list[Wired]:
        again = self.respawn_behavior
        return super().wired_behaviors() + ([again] if isinstance(again, Wired) else [])

    def death_of(self, me: Me) -> Death:
        return ("respawned" in notes_of(me) and self.respawn_death) or self.death

    def range_changed(self, me: Me, world: Scene, in_range: bool) -> None:
        if in_range or not me.states & {"attacking", "dizzy", "frozen"}:
            me.show_emote("!" if in_range else "?", _EMOTE_SECONDS)

    def pressed_against(self, me: Me, world: Scene) -> None:
        player = world.player
        is_held = world.paused or world.battle is not None or "interacting" in player.states
        if is_held or me.age <= _HARMLESS_FRAMES:
            return
        if "shielded" in player.states:
            if not me.states & {"dizzy", "frozen", "digging"}:
                self._daze(me, _SHIELD_DIZZINESS)
        elif me.touch_cooldown:
            return
        elif self.instead_of_battle is not None:
            me.touch_cooldown = _TOUCH_COOLDOWN
            world.run_script(self.instead_of_battle, me)
        elif "frozen" in me.states or player.states & {"invulnerable", "digging"}:
            return
        elif world.holds(self.feeble_when):
            world.kill(me)
        else:
            self.engage(me, world, ambush="attacking" in me.states)

    def engage(self, me: Me, world: Scene, *, ambush: bool) -> None:
        """Start the enemy's battle. A dazed enemy gives the player the advantage, even in
        ambush."""
        advantage: Advantage | None = None
        if "dizzy" in me.states:
            advantage = "player"
        elif ambush and not world.holds(_player(world).alert_when):
            advantage = "enemy"
        world.start_battle(me, self.battle, advantage)

    def battle_ended(self, me: Me, world: Scene, result: BattleResult, money: int) -> None:
        if result == "won":
            drop(Loot(item="money", count=money), me, world, self.drop_lifetime)
            world.kill(me)
        elif result == "enemy_fled":
            world.remove(me)
        else:
            me.replan()
            for flag in self.fleeing_clears:
                world.flags[flag] = False

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        super().struck(me, world, hit)
        if not me.exists or "digging" in me.states:
            return
        if "frozen" in me.states and hit.ability == "dash":
            self._thaw(me)
        if "frozen" in me.states:
            if hit.ability == "strike":
                self._throw(me, hit)
        elif hit.ability == "freeze":
            self._freeze(me, world)
        elif hit.ability == "boomerang":
            self._daze(me, self._dizziness * _BOOMERANG_SHARE)
        elif self._dizziness and hit.ability in ("strike", "dash"):
            self._daze(me, self._dizziness)
            self._throw(me, hit)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "respawn":
            notes_of(me)["respawned"] = True
            world.revive(me.name, z=me.home_z + _RESPAWN_LIFT * world.tile_size)
        elif name == "melt":
            self._melt(me)
        else:
            super().timer_due(me, world, name)

    def dying(self, me: Me, world: Scene) -> None:
        notes_of(me).pop("ice", None)
        super().dying(me, world)

    def dead(self, me: Me, world: Scene) -> None:
        if self.respawn_after is not None:
            me.set_state("hidden", not self.death_of(me).leaves_body)
            set_timer(me, self.respawn_after, "respawn")
            return
        if self.death_of(me).drops:
            self._drop_loot(me, world)
        super().dead(me, world)

    def _drop_loot(self, me: Me, world: Scene) -> None:
        if self.sure_drop is not None:
            drop(self.sure_drop, me, world)
        elif self.drops:
            blanks = self.drop_blanks and _player(world).blanks_in_drops(world, self.drop_blanks)
            pick = int(me.random(0, blanks + len(self.drops))) - blanks
            if pick >= 0:
                drop(self.drops[pick], me, world, self.drop_lifetime)

    def _daze(self, me: Me, seconds: float) -> None:
        if seconds:
            me.set_state("dizzy", seconds=seconds)
            me.touch_cooldown = _TOUCH_COOLDOWN

    def _throw(self, me: Me, hit: Hit) -> None:
        if "unshakable" not in self.granted and (self.knockback or self.knock_up):
            push = hit.direction[0] * self.knockback, hit.direction[1] * self.knockback
            # With no lift it would land at once, so it slides.
            (x, y), seconds = me.pos, _SLIDE_SECONDS
            slide = Glide(seconds, (x + push[0] * seconds, y + push[1] * seconds))
            me.run([Launch(self.knock_up, push) if self.knock_up else slide, Wait()])
            me.tether(self.knock_range)

    def _freeze(self, me: Me, world: Scene) -> None:
        if not self.freezable:
            return
        is_long = self.freezes_long or world.holds(_player(world).long_freeze_when)
        seconds = max(self.long_freeze_time, self.freeze_time) if is_long else self.freeze_time
        me.set_state("frozen")
        me.set_state("dizzy", False)
        notes_of(me)["ice"] = {"left": round(seconds * FRAME_RATE), "aloft": 0}
        set_timer(me, FRAME_SECONDS, "melt")

    def _melt(self, me: Me) -> None:
        ice = notes_of(me).get("ice")
        if ice is None or "frozen" not in me.states:
            return
        ice["left"] -= 1
        ice["aloft"] = 0 if me.grounded else ice["aloft"] + 1
        can_thaw = ice["left"] <= 0 and me.grounded and "on_ice" not in me.states
        if can_thaw or ice["aloft"] >= _MOST_FRAMES_ALOFT:
            self._thaw(me)
        else:
            set_timer(me, FRAME_SECONDS, "melt")

    def _thaw(self, me: Me) -> None:
        notes_of(me).pop("ice", None)
        me.set_state("frozen", False)
        me.touch_cooldown = _TOUCH_COOLDOWN


def _player(world: Scene) -> Player:
    definition = world.player.definition
    return definition if isinstance(definition, Player) else Player()
